/* The shape of a document: what it declares at global scope. */
#include "clients/server/features/describe.h"
#include "clients/server/features/text.h"

typedef struct {
    const Analysis *analysis;
    JsonValue *entries;
    Ruler ruler;
} Outline;

/* Ranges come in the order of their starts, except where a macro or a nested struct upsets it. */
static JsonValue *measure_entry(Outline *outline, Range range)
{
    const Analysis *analysis = outline->analysis;
    range = file_range(&analysis->context->sources, range);
    if (!is_in_document(analysis, range) || range.end < range.begin ||
        sheet_at(analysis, range.end) != analysis->sheet || offset_of(analysis, range.begin) < outline->ruler.offset)
        return json_range(analysis, range);
    advance_ruler(&outline->ruler, offset_of(analysis, range.begin));
    Ruler ahead = outline->ruler;
    return measure_range(&ahead, ahead.offset, offset_of(analysis, range.end));
}

static JsonValue *add_entry(Outline *outline, JsonValue *list, OutlineKind kind, const Mention *mention,
                            const char *detail, const char *container)
{
    const Analysis *analysis = outline->analysis;
    JsonValue *extent = measure_entry(outline, mention->extent.begin ? mention->extent : mention->range);
    if (!analysis->server->wants_symbol_tree) {
        json_append(list, json_pack("{name: %s, kind: %d, location: {uri: %p, range: %p}, containerName: %s}",
                                    mention->name->text, kind, json_uri(analysis, analysis->sheet), extent, container));
        return list;
    }
    JsonValue *children = json_array();
    json_append(list,
                json_pack("{name: %s, kind: %d, detail: %s, range: %p, selectionRange: %p, children: %p}",
                          mention->name->text, kind, detail, extent, measure_entry(outline, mention->range), children));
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
    JsonValue *children =
        add_entry(outline, outline->entries, OUTLINE_STRUCT, &whole,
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
        add_structure(outline, structure_of(mention));
    } else if (mention->kind == MENTION_SYMBOL && symbol->kind == SYMBOL_VARIABLE && symbol->depth == 1 &&
               !symbol->variable->builtin) {
        add_entry(outline, outline->entries, symbol->variable->constness ? OUTLINE_CONSTANT : OUTLINE_VARIABLE, mention,
                  type_name(context, symbol->variable->type), NULL);
    }
}

JsonValue *list_symbols(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    Outline outline = {analysis, json_array(), start_ruler(analysis)};
    Mentions declarations = {0};
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->declares && is_in_document(analysis, mention->range) &&
            strncmp(mention->name->text, "gl_", strlen("gl_")) != 0) {
            PUSH(&server->arena, &declarations, *mention);
            LAST(&declarations).range = file_range(&analysis->context->sources, mention->range);
        }
    sort_mentions(&declarations);
    FOR_EACH(mention, &declarations)
        add_declaration(&outline, mention);
    return outline.entries;
}
