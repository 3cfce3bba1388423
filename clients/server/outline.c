/* The shape of a document: what it declares at global scope, and which of its lines a conditional skips. */
#include <stdlib.h>

#include "clients/server/describe.h"

/* The protocol's SymbolKind. */
typedef enum {
    OUTLINE_NOTHING,
    OUTLINE_FIELD = 8,
    OUTLINE_FUNCTION = 12,
    OUTLINE_VARIABLE = 13,
    OUTLINE_CONSTANT = 14,
    OUTLINE_STRUCT = 23
} OutlineKind;

typedef struct {
    const Analysis *analysis;
    json_t *entries;
} Outline;

static bool is_in_document(const Analysis *analysis, Range range)
{
    return range.begin && sheet_at(analysis, range.begin) == analysis->sheet;
}

static json_t *add_entry(Outline *outline, json_t *list, OutlineKind kind, const Mention *mention, const char *detail,
                         const char *container)
{
    const Analysis *analysis = outline->analysis;
    Range extent = mention->extent.begin ? mention->extent : mention->range;
    if (!analysis->server->wants_symbol_tree) {
        json_array_append_new(list, json_pack("{s:s, s:i, s:o, s:s*}", "name", mention->name->text, "kind", kind,
                                              "location", json_location(analysis, extent), "containerName", container));
        return list;
    }
    json_t *children = json_array();
    json_array_append_new(list, json_pack("{s:s, s:i, s:s*, s:o, s:o, s:o}", "name", mention->name->text, "kind", kind,
                                          "detail", detail, "range", json_range(analysis, extent), "selectionRange",
                                          json_range(analysis, mention->range), "children", children));
    return children;
}

/* A block is listed when its first member is met, since a block without an instance name has no mention of its own. */
static void add_structure(Outline *outline, const Structure *structure)
{
    Context *context = outline->analysis->context;
    if (!structure->name || !is_in_document(outline->analysis, structure->range) ||
        !is_in_document(outline->analysis, LAST(&structure->members).range))
        return;
    Mention whole = {.range = structure->range,
                     .name = structure->name,
                     .extent = join_ranges(structure->range, LAST(&structure->members).range)};
    json_t *children = add_entry(outline, outline->entries, OUTLINE_STRUCT, &whole,
                                 structure->is_block ? qualifier_name(structure->qualifiers.storage) : "struct", NULL);
    FOR_EACH(member, &structure->members)
        if (is_in_document(outline->analysis, member->range))
            add_entry(outline, children, OUTLINE_FIELD, &(Mention){.range = member->range, .name = member->name},
                      type_name(context, member->type), structure->name->text);
}

static void add_declaration(Outline *outline, const Mention *mention)
{
    Context *context = outline->analysis->context;
    const Symbol *symbol = mention->subject;
    if (mention->kind == MENTION_MACRO) {
        add_entry(outline, outline->entries, OUTLINE_CONSTANT, mention, "macro", NULL);
    } else if (mention->kind == MENTION_FUNCTION) {
        Signature signature = signature_of_function(context, mention->subject);
        add_entry(outline, outline->entries, OUTLINE_FUNCTION, mention, spell_signature(context->arena, &signature),
                  NULL);
    } else if (mention->kind == MENTION_MEMBER && mention->member == 0) {
        add_structure(outline, ((const Type *)mention->subject)->structure);
    } else if (mention->kind == MENTION_SYMBOL && symbol->kind == SYMBOL_VARIABLE && symbol->depth == 1 &&
               !symbol->variable->builtin) {
        add_entry(outline, outline->entries, symbol->variable->constness ? OUTLINE_CONSTANT : OUTLINE_VARIABLE, mention,
                  type_name(context, symbol->variable->type), NULL);
    }
}

static int compare_mentions(const void *first, const void *second)
{
    const Mention *a = first, *b = second;
    return a->range.begin != b->range.begin ? (a->range.begin < b->range.begin ? -1 : 1) : (int)a->kind - (int)b->kind;
}

json_t *list_symbols(Server *server, const json_t *parameters)
{
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    Outline outline = {analysis, json_array()};
    VECTOR(Mention) declarations = {0};
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->declares && is_in_document(analysis, mention->range) &&
            strncmp(mention->name->text, "gl_", strlen("gl_")) != 0) {
            PUSH(&server->arena, &declarations, *mention);
            LAST(&declarations).range = file_range(&analysis->context->sources, mention->range);
        }
    if (declarations.count)
        qsort(declarations.items, declarations.count, sizeof(Mention), compare_mentions);
    FOR_EACH(mention, &declarations)
        add_declaration(&outline, mention);
    return outline.entries;
}

typedef VECTOR(Range) Lines;

/* The lines that conditionals skip, without the lines of the directives themselves. */
static Lines inactive_lines(const Analysis *analysis)
{
    Lines lines = {0};
    FOR_EACH(skipped, &analysis->context->sources.skipped) {
        if (!is_in_document(analysis, *skipped))
            continue;
        for (Location at = skipped->begin, start = 0; at <= skipped->end; at++) {
            bool is_last = at == analysis->sheet->source->base + analysis->sheet->source->length;
            if (!is_last && !strchr("\r\n", *text_at(analysis->sheet, at)))
                continue;
            if (start && at > start)
                PUSH(&analysis->server->arena, &lines, (Range){start, at});
            start = at + 1;
            if (is_last)
                break;
        }
    }
    return lines;
}

/* The skipped lines, in the notification that clangd uses for them. */
json_t *inactive_regions(const Analysis *analysis)
{
    Lines lines = inactive_lines(analysis);
    json_t *regions = json_array();
    for (uint32_t first = 0, last; first < lines.count; first = last + 1) {
        for (last = first; last + 1 < lines.count &&
                           lines.items[last].end + strspn(text_at(analysis->sheet, lines.items[last].end), "\r\n") ==
                               lines.items[last + 1].begin;)
            last++;
        json_array_append_new(regions, json_range(analysis, join_ranges(lines.items[first], lines.items[last])));
    }
    return regions;
}

/* The skipped lines as semantic tokens of the type 'comment', which every editor that has such tokens dims. */
json_t *list_inactive_lines(Server *server, const json_t *parameters)
{
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    Lines lines = inactive_lines(analysis);
    json_t *data = json_array();
    size_t previous = 0;
    FOR_EACH(line, &lines) {
        const json_t *end = json_position(analysis, line->end);
        size_t number = need_number(server, end, "line");
        json_array_extend(data, json_pack("[I, i, I, i, i]", (json_int_t)(number - previous), 0,
                                          (json_int_t)need_number(server, end, "character"), 0, 0));
        previous = number;
    }
    return json_pack("{s:o}", "data", data);
}
