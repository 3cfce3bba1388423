/* What the name at the cursor means, and where that is declared. */
#include "clients/server/server.h"
#include "sema/analyzer/analyzer.h"

Range written_range(const Analysis *analysis, const Mention *mention)
{
    const Expansion *expansion =
        mention->range.begin ? expansion_at(&analysis->context->sources, mention->range.begin) : NULL;
    Location begin = expansion ? expansion->spelling + (mention->range.begin - expansion->base) : mention->range.begin;
    if (!begin)
        return NO_RANGE;
    const Sheet *sheet = sheet_at(analysis, begin);
    uint32_t length = mention->name->length;
    bool is_written = mention->range.end - mention->range.begin == length &&
                      begin - sheet->source->base + length <= sheet->source->length &&
                      memcmp(text_at(sheet, begin), mention->name->text, length) == 0;
    return is_written ? (Range){begin, begin + length} : NO_RANGE;
}

Mention settle_mention(Mention mention)
{
    const Symbol *symbol = mention.subject;
    if (mention.kind != MENTION_SYMBOL || symbol->kind != SYMBOL_MEMBER)
        return mention;
    return (Mention){MENTION_MEMBER,         mention.range,    mention.name,
                     symbol->variable->type, mention.declares, symbol->member};
}

/* A cursor just after a name is on it. Where a word is both a macro and, once expanded, something else, the macro wins.
 */
bool find_mention(const Analysis *analysis, Mention *found)
{
    bool has_one = false;
    FOR_EACH(mention, &analysis->index->mentions) {
        Range range = written_range(analysis, mention);
        if (range.begin && range.begin <= analysis->cursor && analysis->cursor <= range.end &&
            (!has_one || (analysis->cursor < range.end && analysis->cursor == written_range(analysis, found).end))) {
            *found = settle_mention(*mention);
            has_one = true;
        }
    }
    return has_one;
}

/* NO_RANGE for what is built in. */
Range declared_range(const Mention *mention)
{
    const void *subject = mention->subject;
    if (!subject || (mention->kind != MENTION_MACRO && strncmp(mention->name->text, "gl_", strlen("gl_")) == 0))
        return NO_RANGE;
    switch (mention->kind) {
    case MENTION_MACRO:
        return ((const Macro *)subject)->range;
    case MENTION_SYMBOL:
        return ((const Symbol *)subject)->range;
    case MENTION_MEMBER:
        return ((const Type *)subject)->structure->members.items[mention->member].range;
    case MENTION_FUNCTION:
        return ((const Function *)subject)->range;
    default:
        return NO_RANGE;
    }
}

Range declaration_in_file(const Analysis *analysis, const Mention *mention)
{
    Range declared = declared_range(mention),
          written = written_range(analysis, &(Mention){.range = declared, .name = mention->name});
    Range range = written.begin ? written : declared;
    return range.begin && strcmp(sheet_at(analysis, range.begin)->source->path, PREAMBLE_PATH) != 0 ? range : NO_RANGE;
}

JsonValue *find_definition(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention;
    if (!find_mention(analysis, &mention))
        return NULL;
    FOR_EACH(sheet, &analysis->sheets)
        if (mention.kind == MENTION_FILE && strcmp(sheet->source->path, mention.subject) == 0)
            return json_pack("[%p]", json_location(analysis, (Range){sheet->source->base, sheet->source->base}));
    Range range = declaration_in_file(analysis, &mention);
    return range.begin ? json_pack("[%p]", json_location(analysis, range)) : NULL;
}
