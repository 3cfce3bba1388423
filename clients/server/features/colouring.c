/* Semantic tokens: what each name is, which a grammar cannot know, and which lines a conditional skips. */
#include "clients/server/features/describe.h"
#include "clients/server/features/text.h"

typedef enum {
    MEANING_COMMENT,
    MEANING_MACRO,
    MEANING_FUNCTION,
    MEANING_VARIABLE,
    MEANING_PARAMETER,
    MEANING_PROPERTY,
    MEANING_STRUCT,
    MEANING_NONE
} MeaningType;
enum { MODIFIER_DECLARATION = 1, MODIFIER_READONLY = 2, MODIFIER_STATIC = 4, MODIFIER_DEFAULT_LIBRARY = 8 };

/* In the order of those two enumerations. */
JsonValue *semantic_legend(void)
{
    return json_pack("{tokenTypes: [%s, %s, %s, %s, %s, %s, %s], tokenModifiers: [%s, %s, %s, %s]}", "comment", "macro",
                     "function", "variable", "parameter", "property", "struct", "declaration", "readonly", "static",
                     "defaultLibrary");
}

typedef struct {
    MeaningType type;
    unsigned modifiers;
} Meaning;

static unsigned modifiers_of(const Qualifiers *qualifiers, bool is_parameter)
{
    bool is_input = qualifiers->storage == QUALIFIER_uniform || (qualifiers->storage == QUALIFIER_in && !is_parameter);
    return is_input || HAS_QUALIFIER(qualifiers, const) || HAS_QUALIFIER(qualifiers, readonly) ? MODIFIER_READONLY : 0;
}

static Meaning meaning_of_symbol(const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_VARIABLE)
        return (Meaning){MEANING_STRUCT};
    const Variable *variable = symbol->variable;
    return (Meaning){variable->is_parameter ? MEANING_PARAMETER : MEANING_VARIABLE,
                     modifiers_of(&variable->qualifiers, variable->is_parameter) |
                         (variable->constness ? MODIFIER_READONLY : 0) | (symbol->depth <= 1 ? MODIFIER_STATIC : 0) |
                         (variable->builtin ? MODIFIER_DEFAULT_LIBRARY : 0)};
}

/* A built-in such as gl_Position is a member only by definition. */
static Meaning meaning_of_member(const Structure *structure, const Member *member)
{
    unsigned modifiers = modifiers_of(&structure->qualifiers, false) | modifiers_of(&member->qualifiers, false);
    return member->builtin ? (Meaning){MEANING_VARIABLE, modifiers | MODIFIER_STATIC | MODIFIER_DEFAULT_LIBRARY}
                           : (Meaning){MEANING_PROPERTY, modifiers};
}

static Meaning meaning_of(const Mention *mention)
{
    switch (mention->kind) {
    case MENTION_MACRO:
        return (Meaning){MEANING_MACRO};
    case MENTION_SYMBOL:
        return meaning_of_symbol(mention->subject);
    case MENTION_MEMBER:
        return meaning_of_member(structure_of(mention), &structure_of(mention)->members.items[mention->member]);
    case MENTION_FUNCTION:
        return (Meaning){MEANING_FUNCTION};
    case MENTION_BUILTIN:
        return (Meaning){MEANING_FUNCTION, MODIFIER_DEFAULT_LIBRARY};
    case MENTION_SWIZZLE:
        return (Meaning){MEANING_PROPERTY};
    default:
        return (Meaning){MEANING_NONE};
    }
}

/* The lines that conditionals skip, without the lines of the directives themselves. */
static Stretches inactive_lines(const Analysis *analysis)
{
    Stretches lines = {0};
    const Source *source = analysis->sheet->source;
    FOR_EACH(skipped, &analysis->context->sources.skipped) {
        if (!is_in_document(analysis, *skipped))
            continue;
        uint32_t end = offset_of(analysis, skipped->end);
        for (uint32_t at = offset_of(analysis, skipped->begin), start = 0; at <= end && at <= source->length; at++) {
            if (at < source->length && !is_line_end(source->text[at]))
                continue;
            if (start && at > start)
                PUSH(&analysis->server->arena, &lines, (Stretch){start, at});
            start = at + 1;
        }
    }
    return lines;
}

/* The skipped lines, in the notification that clangd uses for them. */
JsonValue *inactive_regions(const Analysis *analysis)
{
    const char *text = analysis->sheet->source->text;
    Stretches lines = inactive_lines(analysis);
    Ruler ruler = start_ruler(analysis);
    JsonValue *regions = json_array();
    for (uint32_t first = 0, last; first < lines.count; first = last + 1) {
        for (last = first;
             last + 1 < lines.count &&
             lines.items[last].end + strspn(text + lines.items[last].end, "\r\n") == lines.items[last + 1].begin;)
            last++;
        json_append(regions, measure_range(&ruler, lines.items[first].begin, lines.items[last].end));
    }
    return regions;
}

typedef struct {
    Ruler ruler;
    size_t line, character; /* where the previous token began */
    JsonValue *data;
} Encoder;

/* A token that overlaps the previous one is dropped. */
static void encode_token(Encoder *encoder, Stretch token, Meaning meaning)
{
    Ruler *ruler = &encoder->ruler;
    if (token.begin < ruler->offset || meaning.type == MEANING_NONE)
        return;
    advance_ruler(ruler, token.begin);
    size_t line = ruler->line, character = ruler->character;
    advance_ruler(ruler, token.end);
    size_t numbers[] = {line - encoder->line, character - (line == encoder->line ? encoder->character : 0),
                        ruler->character - character, meaning.type, meaning.modifiers};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_append(encoder->data, json_integer((int64_t)numbers[i]));
    encoder->line = line;
    encoder->character = character;
}

/* Skipped lines count as comments, which every editor dims, unless this editor takes them as regions. */
JsonValue *list_semantic_tokens(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    Mentions mentions = list_written_mentions(analysis);
    Stretches lines = server->wants_inactive_regions ? (Stretches){0} : inactive_lines(analysis);
    Encoder encoder = {start_ruler(analysis), .data = json_array()};
    uint32_t line = 0;
    FOR_EACH(mention, &mentions) {
        Stretch name = {offset_of(analysis, mention->range.begin), offset_of(analysis, mention->range.end)};
        for (; line < lines.count && lines.items[line].begin <= name.begin; line++)
            encode_token(&encoder, lines.items[line], (Meaning){MEANING_COMMENT});
        Meaning meaning = meaning_of(mention);
        meaning.modifiers |= mention->declares ? MODIFIER_DECLARATION : 0;
        encode_token(&encoder, name, meaning);
    }
    for (; line < lines.count; line++)
        encode_token(&encoder, lines.items[line], (Meaning){MEANING_COMMENT});
    return json_pack("{data: %p}", encoder.data);
}
