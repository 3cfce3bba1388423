/* Each place in the document that names the same thing as the cursor, and whether it is read or written there. */
#include "clients/server/features/describe.h"
#include "clients/server/features/text.h"
#include "sema/program/builtin.h"
#include "sema/program/walk.h"

enum { HIGHLIGHT_TEXT = 1, HIGHLIGHT_READ, HIGHLIGHT_WRITE }; /* the protocol's DocumentHighlightKind */

typedef struct {
    const Analysis *analysis;
    Map ends; /* has a key for the end of each name that is written to, at its place in a file */
} Writes;

/* In 'a.b[i].c = 0', each of a, b and c is written to. */
static void note_target(Writes *writes, const Expression *target)
{
    const Context *context = writes->analysis->context;
    for (;; target = target->operands[0]) {
        Location end = target->range.end;
        const Expansion *expansion = end ? expansion_at(&context->sources, end - 1) : NULL;
        if (target->kind != EXPRESSION_INDEX)
            map_store(context->arena, &writes->ends,
                      (MapKey){expansion ? expansion->spelling + (end - expansion->base) : end, 0}, writes);
        if (!is_access(target))
            return;
    }
}

static bool writes_operand(const Expression *expression, uint32_t index)
{
    if (expression->kind == EXPRESSION_CALL && index < expression->function->parameter_count) {
        Qualifier storage = expression->function->locals.items[index]->qualifiers.storage;
        return storage == QUALIFIER_out || storage == QUALIFIER_inout;
    }
    if (expression->kind == EXPRESSION_BUILTIN && index < expression->builtin->row->parameter_count)
        return builtin_parameter(expression, index)->modifiers & (PARAMETER_OUT | PARAMETER_WRITES);
    return (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN) && index == 0;
}

static void note_writes(void *user, const Expression *expression)
{
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (writes_operand(expression, i))
            note_target(user, expression->operands[i]);
}

static Map find_writes(const Analysis *analysis)
{
    Writes writes = {analysis};
    Walker walker = {analysis->context->arena, &writes, .leave_expression = note_writes};
    if (analysis->index->unit)
        FOR_EACH(function, &analysis->index->unit->program.functions)
            walk_statements(&walker, (*function)->body);
    return writes.ends;
}

/* Macros, built-in functions and swizzles are known by their names. */
static bool have_one_subject(const Mention *a, const Mention *b)
{
    bool is_declared = a->kind == MENTION_SYMBOL || a->kind == MENTION_MEMBER || a->kind == MENTION_FUNCTION;
    return a->kind == b->kind && a->name == b->name && (!is_declared || a->subject == b->subject);
}

static int kind_of_highlight(const Map *writes, const Mention *mention)
{
    const Symbol *symbol = mention->subject;
    if (mention->kind != MENTION_MEMBER && !(mention->kind == MENTION_SYMBOL && symbol->kind == SYMBOL_VARIABLE))
        return HIGHLIGHT_TEXT;
    return mention->declares || map_find(writes, (MapKey){mention->range.end, 0}) ? HIGHLIGHT_WRITE : HIGHLIGHT_READ;
}

JsonValue *list_highlights(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention wanted;
    if (!find_mention(analysis, &wanted))
        return NULL;
    Map writes = find_writes(analysis);
    Mentions mentions = list_written_mentions(analysis);
    Ruler ruler = start_ruler(analysis);
    JsonValue *list = json_array();
    FOR_EACH(mention, &mentions) {
        uint32_t begin = offset_of(analysis, mention->range.begin), end = offset_of(analysis, mention->range.end);
        if (have_one_subject(mention, &wanted) && begin >= ruler.offset)
            json_append(list, json_pack("{range: %p, kind: %d}", measure_range(&ruler, begin, end),
                                        kind_of_highlight(&writes, mention)));
    }
    return list;
}
