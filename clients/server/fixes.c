/* Quick fixes. Each row of `fixers` looks at one diagnostic, and may offer an edit of the document. */
#include "clients/server/guess/guess.h"
#include "clients/server/silence.h"

typedef struct {
    const char *title;
    Range range;
    const char *text;
    bool is_preferred;
} Fix;

/* Returns whether it has a fix for the diagnostic. */
typedef bool Fixer(const Analysis *analysis, const Diagnostic *diagnostic, Fix *fix);

static const char *line_ending(const Analysis *analysis)
{
    return strstr(analysis->sheet->document->text, "\r\n") ? "\r\n" : "\n";
}

static bool mend_spelling(const Analysis *analysis, const Diagnostic *diagnostic, Fix *fix)
{
    if (!diagnostic->replacement || diagnostic->extension)
        return false;
    *fix = (Fix){arena_format(&analysis->server->arena, "Change to '%s'", diagnostic->replacement), diagnostic->range,
                 diagnostic->replacement, true};
    return true;
}

/* The start of the line after '#version', or else of the document. */
static Location place_for_extension(const Analysis *analysis)
{
    const Source *source = analysis->sheet->source;
    Location version = analysis->index->version_end;
    if (!version || sheet_at(analysis, version) != analysis->sheet)
        return source->base;
    const char *text = text_at(analysis->sheet, version),
               *end = memchr(text, '\n', (size_t)(source->text + source->length - text));
    return source->base + (end ? (uint32_t)(end + 1 - source->text) : source->length);
}

static bool enable_extension(const Analysis *analysis, const Diagnostic *diagnostic, Fix *fix)
{
    Arena *arena = &analysis->server->arena;
    if (!diagnostic->extension)
        return false;
    Location place = place_for_extension(analysis);
    *fix = (Fix){arena_format(arena, "Enable %s", diagnostic->extension),
                 {place, place},
                 arena_format(arena, "#extension %s : require%s", diagnostic->extension, line_ending(analysis)),
                 true};
    return true;
}

static bool silence_warning(const Analysis *analysis, const Diagnostic *diagnostic, Fix *fix)
{
    *fix = (Fix){0};
    fix->text = silenced_lines(analysis, diagnostic, line_ending(analysis), &fix->range);
    fix->title =
        fix->text ? arena_format(&analysis->server->arena, "Silence -W%s on this line", diagnostic->name) : NULL;
    return fix->text;
}

static Fixer *const fixers[] = {mend_spelling, enable_extension, silence_warning};

/* `offered` has a key for each fix so far, since one edit may mend several diagnostics. */
static void offer_fix(const Analysis *analysis, const Fix *fix, JsonValue *diagnostic, NameTable *offered,
                      JsonValue *actions)
{
    Server *server = analysis->server;
    const char *key = arena_format(&server->arena, "%u %s", fix->range.begin, fix->title);
    if (fix->range.begin >= FIRST_MACRO_LOCATION || sheet_at(analysis, fix->range.begin) != analysis->sheet ||
        !add_to_set(&server->arena, offered, key))
        return;
    JsonValue *edit = json_pack("{changes: {%s: [{range: %p, newText: %s}]}}", analysis->sheet->document->uri,
                                json_range(analysis, fix->range), fix->text);
    json_append(actions, json_pack("{title: %s, kind: %s, isPreferred: %p, diagnostics: [%p], edit: %p}", fix->title,
                                   "quickfix", json_boolean(fix->is_preferred), diagnostic, edit));
}

/* The quick fixes of every diagnostic on the lines of the range, since a cursor is seldom right on one. */
JsonValue *list_code_actions(Server *server, const JsonValue *parameters)
{
    size_t first = need_number(server, parameters, "range.start.line"),
           last = need_number(server, parameters, "range.end.line");
    Document *document = need_document(server, parameters);
    size_t offset = offset_of_position(server, document->text, document->length, find_value(parameters, "range.start"));
    const Analysis *analysis = analyze_section(server, document, section_at(server, document, offset));
    JsonValue *actions = json_array();
    NameTable offered = {0};
    FOR_EACH(diagnostic, &analysis->context->diagnostics) {
        Range range = shown_range(analysis, diagnostic);
        size_t line = range.begin ? need_number(server, json_position(analysis, range.begin), "line") : 0;
        if (!range.begin || line < first || line > last)
            continue;
        Fix fix;
        for (size_t i = 0; i < COUNT_OF(fixers); i++)
            if (fixers[i](analysis, diagnostic, &fix))
                offer_fix(analysis, &fix, json_diagnostic(analysis, diagnostic, range), &offered, actions);
    }
    JsonValue *hint = json_hint(analysis), *flags_fix = hint ? json_flags_fix(analysis, hint) : NULL;
    size_t hint_line = hint ? need_number(server, hint, "range.start.line") : 0;
    if (flags_fix && hint_line >= first && hint_line <= last)
        json_append(actions, flags_fix);
    return actions;
}
