/* Inlay hints: each member's offset after its declaration, and each parameter's name before its argument. */
#include <stdlib.h>

#include "clients/server/features/placement.h"
#include "clients/server/features/text.h"
#include "sema/program/builtin.h"

enum { HINT_TYPE = 1, HINT_PARAMETER = 2 }; /* the protocol's InlayHintKind */
enum { LONGEST_DECLARATOR = 200 };

typedef struct {
    uint32_t offset;
    int kind;
    const char *label, *tooltip;
} Hint;

typedef struct {
    const Analysis *analysis;
    Arena *arena;
    VECTOR(Hint) hints;
} Hints;

/* Such as "offset 16, after a gap of 12", or "std140 offset 16 | std430 offset 4" for a struct in two kinds of block.
 */
static const char *label_placements(Arena *arena, Placements placements)
{
    bool differ = false;
    FOR_EACH(place, &placements)
        differ |= place->offset != placements.items->offset || place->padding != placements.items->padding;
    placements.count = differ ? placements.count : 1;
    Text label = {0};
    FOR_EACH(place, &placements) {
        text_format(arena, &label, "%s%s%soffset %llu", label.count ? " | " : "", differ ? place->packing : "",
                    differ ? " " : "", (unsigned long long)place->offset);
        if (place->padding)
            text_format(arena, &label, ", after a gap of %llu", (unsigned long long)place->padding);
    }
    return label.items;
}

/* Just past the ',' or ';' that ends a member's declarator, or else where its name ends. */
static uint32_t end_of_declarator(const char *text, uint32_t name_end)
{
    for (uint32_t at = name_end, depth = 0; at - name_end < LONGEST_DECLARATOR && !strchr("\r\n", text[at]); at++) {
        depth += (uint32_t)(text[at] == '[') - (depth && text[at] == ']');
        if (!depth && (text[at] == ';' || text[at] == ','))
            return at + 1;
    }
    return name_end;
}

static void hint_offsets(Hints *hints)
{
    const Analysis *analysis = hints->analysis;
    Map rules = find_layout_rules(analysis);
    FOR_EACH(mention, &analysis->index->mentions) {
        if (mention->kind != MENTION_MEMBER || !mention->declares || mention->range.begin >= FIRST_MACRO_LOCATION ||
            !is_in_document(analysis, mention->range))
            continue;
        const Member *member = &structure_of(mention)->members.items[mention->member];
        Placements placements = place_member(hints->arena, &rules, mention);
        if (placements.count && !find_layout(member->qualifiers.layout, LAYOUT_offset))
            PUSH(hints->arena, &hints->hints,
                 (Hint){end_of_declarator(analysis->sheet->source->text, offset_of(analysis, mention->range.end)),
                        HINT_TYPE, label_placements(hints->arena, placements),
                        describe_placements(hints->arena, &placements, member)});
    }
}

/* A parameter as a hint shows it. Either part may be empty. */
typedef struct {
    const char *direction, *name;
} Formal;

/* Names such as `x` or `sampler` would only be clutter, and so would any in a call with one or two arguments. */
static Formal formal_of_builtin(const Expression *call, uint32_t index)
{
    if (index >= call->builtin->row->parameter_count || index >= call->operand_count)
        return (Formal){"", ""};
    const char *name = parameter_name(call, index);
    bool is_telling = call->operand_count > 2 && name[1] && !(call->operands[index]->type->contains & CONTAINS_OPAQUE);
    return (Formal){direction_of_row(builtin_parameter(call, index)), is_telling ? name : ""};
}

static Formal formal_of(const Mention *callee, uint32_t index)
{
    const Symbol *symbol = callee->subject;
    const Function *function = callee->subject;
    if (callee->kind == MENTION_BUILTIN)
        return formal_of_builtin(callee->subject, index);
    if (callee->kind == MENTION_SYMBOL && index < symbol->type->structure->members.count)
        return (Formal){"", symbol->type->structure->members.items[index].name->text};
    if (callee->kind != MENTION_FUNCTION || index >= function->parameter_count)
        return (Formal){"", ""};
    const Variable *parameter = function->locals.items[index];
    Qualifier storage = parameter->qualifiers.storage;
    return (Formal){storage == QUALIFIER_out     ? "out "
                    : storage == QUALIFIER_inout ? "inout "
                                                 : "",
                    parameter->name ? parameter->name->text : ""};
}

/* By the location of its name: each function, built-in or struct that may be called there. */
static Map find_callees(const Analysis *analysis)
{
    Map callees = {0};
    FOR_EACH(mention, &analysis->index->mentions) {
        const Symbol *symbol = mention->subject;
        bool is_struct =
            mention->kind == MENTION_SYMBOL && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT;
        if (mention->subject && !mention->declares &&
            (is_struct || mention->kind == MENTION_FUNCTION || mention->kind == MENTION_BUILTIN))
            map_store(analysis->context->arena, &callees, (MapKey){mention->range.begin, 0}, mention);
    }
    return callees;
}

/* A bracket that has not closed yet. */
typedef struct {
    const Mention *callee;        /* or NULL */
    uint32_t index;               /* of the argument at hand */
    const ParsedToken *separator; /* the bracket or comma before that */
} OpenBracket;

/* The argument is the tokens after the separator and before `end`. One that ends in the parameter's name, as in
 * `scene.light`, explains itself. */
static void hint_argument(Hints *hints, const OpenBracket *call, const ParsedToken *end)
{
    const Analysis *analysis = hints->analysis;
    Location separator = call->separator->location;
    if (!call->callee || end == call->separator + 1 || separator >= FIRST_MACRO_LOCATION)
        return;
    Location start = file_location(&analysis->context->sources, call->separator[1].location);
    Formal formal = formal_of(call->callee, call->index);
    bool is_named = *formal.name && strcmp(formal.name, end[-1].spelling) != 0;
    const char *label = is_named ? arena_format(hints->arena, "%s%s:", formal.direction, formal.name)
                                 : arena_string(hints->arena, formal.direction, strcspn(formal.direction, " "));
    if (*label && start > separator && is_in_document(analysis, (Range){start, start}))
        PUSH(hints->arena, &hints->hints, (Hint){offset_of(analysis, start), HINT_PARAMETER, label});
}

/* The tree has lost the calls that were folded or faulty, so arguments are found among the parser's tokens. */
static void hint_parameters(Hints *hints)
{
    const Index *index = hints->analysis->index;
    Map callees = find_callees(hints->analysis);
    VECTOR(OpenBracket) open = {0};
    FOR_EACH(token, &index->tokens) {
        char mark = token->spelling[0];
        if (mark == '(' || mark == '[' || mark == '{') {
            bool may_call = mark == '(' && token > index->tokens.items;
            PUSH(hints->arena, &open,
                 (OpenBracket){may_call ? map_find(&callees, (MapKey){token[-1].location, 0}) : NULL, 0, token});
        } else if (mark == ';') {
            open.count = 0;
        } else if (open.count && (mark == ',' || mark == ')' || mark == ']' || mark == '}')) {
            OpenBracket *call = &LAST(&open);
            hint_argument(hints, call, token);
            *call = (OpenBracket){call->callee, call->index + 1, token};
            open.count -= mark != ',';
        }
    }
}

static int compare_hints(const void *first, const void *second)
{
    const Hint *a = first, *b = second;
    return a->offset != b->offset ? (a->offset < b->offset ? -1 : 1) : strcmp(a->label, b->label);
}

JsonValue *list_inlay_hints(Server *server, const JsonValue *parameters)
{
    size_t first = need_number(server, parameters, "range.start.line"),
           last = need_number(server, parameters, "range.end.line");
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    Hints hints = {analysis, analysis->context->arena};
    hint_offsets(&hints);
    hint_parameters(&hints);
    if (hints.hints.count)
        qsort(hints.hints.items, hints.hints.count, sizeof(Hint), compare_hints);
    JsonValue *list = json_array();
    Ruler ruler = start_ruler(analysis);
    FOR_EACH(hint, &hints.hints) {
        /* A macro may use its argument twice. */
        bool is_repeated = hint > hints.hints.items && hint[-1].offset == hint->offset;
        advance_ruler(&ruler, hint->offset);
        if (!is_repeated && ruler.line >= first && ruler.line <= last)
            json_append(list, json_pack("{position: %p, label: %s, kind: %d, tooltip: %s, %s: %p}",
                                        measure_position(&ruler, hint->offset), hint->label, hint->kind, hint->tooltip,
                                        hint->kind == HINT_TYPE ? "paddingLeft" : "paddingRight", json_boolean(true)));
    }
    return list;
}
