/* Scopes (GLSL 4.60, 4.2). A name points to its innermost symbol, and each symbol to the one that it hides. */
#include "base/spelling.h"
#include "sema/declarations/declaration.h"

/* Each suggestion reads every name in scope, so only the first few errors get one. */
enum { MOST_SUGGESTIONS = 20 };

void open_scope(Sema *sema)
{
    PUSH(sema->arena, &sema->scopes,
         (Scope){sema->symbols.count, sema->scopes.count ? LAST(&sema->scopes).precisions : NULL});
}

void close_scope(Sema *sema)
{
    for (Scope scope = sema->scopes.items[--sema->scopes.count]; sema->symbols.count > scope.first_symbol;) {
        Symbol *symbol = sema->symbols.items[--sema->symbols.count];
        symbol->name->symbol = symbol->hidden;
    }
}

static Symbol *push_symbol(Sema *sema, SymbolKind kind, Name *name, Range range)
{
    Symbol *symbol = NEW(sema->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .depth = sema->scopes.count, .name = name, .range = range, .hidden = name->symbol};
    name->symbol = symbol;
    PUSH(sema->arena, &sema->symbols, symbol);
    return symbol;
}

/* GLSL 4.60, 3.6 and 3.7. */
void check_declared_name(Sema *sema, const Name *name, Range range, Reporter *report)
{
    if (name->word->keyword && classify_word(sema->context, name, range.begin))
        report_error(sema->context, range, "'%s' is a reserved word", name->text);
    else if (strncmp(name->text, "gl_", 3) == 0 && !has_feature(sema, FEATURE_reserved_names, range))
        report(sema->context, range, "names that begin with 'gl_' are reserved: '%s'", name->text);
    else if (name->length > LONGEST_ESSL_NAME && is_es(sema))
        report_error(sema->context, range, "this name has %u characters, but GLSL ES allows %d", name->length,
                     LONGEST_ESSL_NAME);
}

Symbol *declare_symbol(Sema *sema, SymbolKind kind, Name *name, Range range)
{
    const Symbol *earlier = name->symbol;
    check_declared_name(sema, name, range,
                        kind == SYMBOL_TYPE || kind == SYMBOL_FUNCTION ? report_pedantic : report_error);
    if (earlier && earlier->depth == sema->scopes.count && earlier->kind != SYMBOL_ERROR) {
        report_error(sema->context, range, "'%s' is already declared in this scope", name->text);
        report_note(sema->context, earlier->range, "the earlier declaration is here");
    }
    return push_symbol(sema, kind, name, range);
}

Symbol *find_symbol(Sema *sema, Name *name, Range range)
{
    if (!name->symbol && name->word->variable)
        instantiate_builtin_variable(sema, name, range);
    return name->symbol;
}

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
        if ((word->function || word->variable || word->keyword) &&
            is_in_language(sema->context, availability, range.begin))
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

void report_undeclared(Sema *sema, Name *name, Range range, const char *what)
{
    if (name->near_syntax_error)
        return;
    const char *advice = advice_for(name), *near = NULL;
    if (!report_unavailable_keyword(sema->context, name, range) && !report_unavailable_variable(sema, name, range)) {
        report_error(sema->context, range, "undeclared %s '%s'", what, name->text);
        near = advice || (strcmp(what, "function") == 0 && note_later_function(sema, name))
                   ? NULL
                   : suggest_name(sema, name, range);
        if (!name->symbol)
            push_symbol(sema, SYMBOL_ERROR, name, range);
    }
    if (advice)
        report_label(sema->context, "%s", advice);
    else if (near)
        report_label(sema->context, "did you mean '%s'?", near);
}

Member *find_member(const Sema *sema, const Type *type, const Name *name)
{
    const uint32_t *index = map_find(&sema->members, (MapKey){type->id, name->id});
    return index ? &type->structure->members.items[*index] : NULL;
}
