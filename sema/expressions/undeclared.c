#include "sema/expressions/undeclared.h"

#include "base/spelling.h"
#include "lexer/foreign_words.h"
#include "sema/analyzer/scope.h"
#include "sema/interface/builtin_variable.h"

/* Each suggestion reads every name in scope, so only the first few errors get one. */
enum { MOST_SUGGESTIONS = 20 };

static const char *suggest_name(Sema *sema, const Name *name, Range range)
{
    if (sema->suggestions++ >= MOST_SUGGESTIONS)
        return NULL;
    Suggestion suggestion = start_suggestion(name->text);
    for (uint32_t i = sema->symbols.count; i-- > 0;)
        if (sema->symbols.items[i]->kind != SYMBOL_ERROR)
            offer_suggestion(&suggestion, sema->symbols.items[i]->name->text);
    for (const Word *word = words; word < words + word_count; word++) {
        Availability availability = word->function   ? function_rows[word->function].availability
                                    : word->variable ? variable_rows[word->variable].availability
                                                     : keyword_rows[word->keyword].availability;
        bool is_usable =
            word->function || word->variable || (word->keyword && keyword_rows[word->keyword].kind != KEYWORD_RESERVED);
        if (is_usable && is_in_language(sema->context, availability, range.begin))
            offer_suggestion(&suggestion, word_text(word));
    }
    return suggestion.best;
}

bool note_later_function(Sema *sema, const Name *name)
{
    const AstDeclaration *later =
        sema->declaration && sema->suggestions++ < MOST_SUGGESTIONS ? sema->declaration->next : NULL;
    while (later && (later->kind != AST_FUNCTION || later->word.name != name))
        later = later->next;
    if (later)
        report_note(sema->context, later->word.range,
                    "this '%s' comes later: move it up, or declare a prototype before the call", name->text);
    return later;
}

/* 'scene.tint' for 'tint', if a block or struct in scope has such a member. The innermost wins. */
static const char *suggest_member(Sema *sema, const Name *name)
{
    for (uint32_t i = sema->suggestions < MOST_SUGGESTIONS ? sema->symbols.count : 0; i-- > 0;) {
        const Symbol *symbol = sema->symbols.items[i];
        if (symbol->kind == SYMBOL_VARIABLE && symbol->name->symbol == symbol &&
            find_member(sema, symbol->variable->type, name) && ++sema->suggestions)
            return arena_format(sema->arena, "%s.%s", symbol->name->text, name->text);
    }
    return NULL;
}

void report_block_as_value(Sema *sema, const Name *name, Range range)
{
    report_error(sema->context, range, "'%s' is a block's name, not a value", name->text);
    if (sema->suggestions++ >= MOST_SUGGESTIONS)
        return;
    FOR_EACH(global, &sema->program->globals) {
        const Type *type = without_arrays((*global)->type);
        if (type->kind != TYPE_STRUCT || type->structure->name != name)
            continue;
        if ((*global)->name)
            report_suggestion(sema->context, (*global)->name->text);
        else
            report_label(sema->context, "the block has no instance name, so write the member's name alone");
    }
}

void report_undeclared(Sema *sema, Name *name, Range range, const char *what)
{
    if (name->near_syntax_error)
        return;
    const char *advice = advice_for(name), *near = NULL;
    if (!report_unavailable_keyword(sema->context, name, range) && !report_unavailable_variable(sema, name, range)) {
        report_error(sema->context, range, "undeclared %s '%s'", what, name->text);
        report_cause(sema->context, CAUSE_UNDECLARED, name->text);
        near = strcmp(what, "variable") == 0 ? suggest_member(sema, name) : NULL;
        advice = near ? NULL : advice;
        if (!near && !advice && !(strcmp(what, "function") == 0 && note_later_function(sema, name)))
            near = suggest_name(sema, name, range);
        if (!name->symbol)
            push_symbol(sema, SYMBOL_ERROR, name, range);
    }
    if (advice)
        report_label(sema->context, "%s", advice);
    else
        report_suggestion(sema->context, near);
}
