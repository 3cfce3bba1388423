#include "clients/server/features/prose.h"

#include <ctype.h>

#include "sema/program/memory_layout.h"

/* From the 'says' clauses, by the index of the row. tools/generate writes them to sentences.c. */
extern const char *const function_sentences[], *const variable_sentences[];

const char *sentence_of_function(const FunctionRow *row)
{
    return function_sentences[row - function_rows];
}

/* A shader's own built-in, from GL_EXT_spirv_intrinsics, has a row outside the table. */
const char *sentence_of_variable(const VariableRow *row)
{
    size_t index = ((uintptr_t)row - (uintptr_t)variable_rows) / sizeof *row;
    return index < variable_row_count ? variable_sentences[index] : NULL;
}

/* Whether Markdown could take this character for markup. Too many backslashes would show in editors that render little,
 * so 'a * b', 'x < 1' and 'snake_case' stay as they are. */
static bool needs_escape(const char *line, const char *next)
{
    bool is_first = next == line, is_spaced = !is_first && next[-1] == ' ' && next[1] == ' ';
    if (*next == '_')
        return is_first || !isalnum((unsigned char)next[-1]) || !isalnum((unsigned char)next[1]);
    if (*next == '.' || *next == ')')
        return !is_first && next == line + strspn(line, "0123456789") && next[1] == ' ';
    return strchr("\\`[|", *next) || (strchr("*<&~", *next) && !is_spaced) || (is_first && strchr("#>+-=:", *next));
}

/* A comment is shown as it was written, line for line. Only `code` keeps its meaning. */
static const char *quote_comment(const Commentary *commentary, const char *comment)
{
    if (!comment || !commentary->wants_markdown)
        return comment;
    Arena *arena = commentary->analysis->context->arena;
    Text quoted = {0};
    for (const char *next = comment, *line = comment; *next; next++) {
        size_t code = *next == '`' ? strcspn(next + 1, "`\n") : 0;
        if (code && next[code + 1] == '`' && next[code + 2] != '`' && (next == line || next[-1] != '`')) {
            text_append(arena, &quoted, next, code + 2);
            next += code + 1;
        } else if (*next == '\n') {
            text_format(arena, &quoted, next > line && next[1] != '\n' ? "  \n" : "\n");
            line = next + 1;
        } else {
            text_append(arena, &quoted, "\\", needs_escape(line, next));
            text_append(arena, &quoted, next, 1);
        }
    }
    return quoted.items;
}

const char *explain_declaration(Commentary *commentary, Range name, Commented what)
{
    return quote_comment(commentary, comment_on(commentary, name, what));
}

typedef VECTOR(Range) Declarations;

static void list_declarations(Commentary *commentary)
{
    Arena *arena = commentary->analysis->context->arena;
    FOR_EACH(mention, &commentary->analysis->index->mentions) {
        if (mention->kind != MENTION_FUNCTION || !mention->declares)
            continue;
        MapKey key = {(uintptr_t)mention->subject, 0};
        Declarations *known = map_find(&commentary->declarations, key);
        if (!known)
            map_store(arena, &commentary->declarations, key, known = NEW(arena, Declarations));
        PUSH(arena, known, mention->range);
    }
}

/* The first of its prototypes and its definition that has a comment counts. */
const char *explain_function(Commentary *commentary, const Function *function)
{
    if (!commentary->declarations.count)
        list_declarations(commentary);
    const Declarations *declarations = map_find(&commentary->declarations, (MapKey){(uintptr_t)function, 0});
    const char *comment = NULL;
    for (uint32_t i = 0; declarations && !comment && i < declarations->count; i++)
        comment = explain_declaration(commentary, declarations->items[i], COMMENTED_FUNCTION);
    return comment;
}

const char *explain_member(Commentary *commentary, const Member *member)
{
    const char *sentence = sentence_of_variable(member->builtin);
    return sentence ? sentence : explain_declaration(commentary, member->range, COMMENTED_ANYTHING);
}

/* The comment on a block's instance usually stands above the block. */
static const char *explain_variable(Commentary *commentary, const Variable *variable, Range name)
{
    const char *text = sentence_of_variable(variable->builtin);
    const Structure *block = block_of(variable->type);
    if (!text)
        text = explain_declaration(commentary, name, variable->is_parameter ? COMMENTED_PARAMETER : COMMENTED_ANYTHING);
    return text || !block ? text : explain_declaration(commentary, block->range, COMMENTED_ANYTHING);
}

const char *explain_symbol(Commentary *commentary, const Symbol *symbol)
{
    switch (symbol->kind) {
    case SYMBOL_FUNCTION:
        return explain_function(commentary, symbol->function);
    case SYMBOL_VARIABLE:
        return explain_variable(commentary, symbol->variable, symbol->range);
    case SYMBOL_MEMBER:
        return explain_member(commentary, &symbol->variable->type->structure->members.items[symbol->member]);
    default:
        return explain_declaration(commentary, symbol->range, COMMENTED_ANYTHING);
    }
}

const char *explain_mention(Commentary *commentary, const Mention *mention)
{
    switch (mention->kind) {
    case MENTION_MACRO:
        return explain_declaration(commentary, declared_range(mention), COMMENTED_ANYTHING);
    case MENTION_SYMBOL:
        return explain_symbol(commentary, mention->subject);
    case MENTION_MEMBER:
        return explain_member(commentary, &structure_of(mention)->members.items[mention->member]);
    case MENTION_FUNCTION:
        return explain_function(commentary, mention->subject);
    case MENTION_BUILTIN:
        return sentence_of_function(mention->subject ? ((const Expression *)mention->subject)->builtin->row
                                                     : &function_rows[mention->name->word->function]);
    default:
        return NULL;
    }
}

JsonValue *json_prose(const Commentary *commentary, const char *text)
{
    return text ? json_pack("{kind: %s, value: %s}", commentary->wants_markdown ? "markdown" : "plaintext", text)
                : NULL;
}
