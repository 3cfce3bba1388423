/* The compiler's messages as the editor shows them, and the edits that mend two kinds of them. */
#include <stdlib.h>

#include "clients/server/server.h"

enum { MOST_DIAGNOSTICS = 500, TAG_UNNECESSARY = 1 };

/* Where this document shows it: in place, or on the #include that leads there. NO_RANGE if it is elsewhere. */
static Range shown_range(const Analysis *analysis, const Diagnostic *diagnostic)
{
    const SourceTable *sources = &analysis->context->sources;
    Location start = analysis->sheet->source->base, missing = analysis->index->missing_include;
    bool is_main = analysis->sheet == analysis->sheets.items;
    if (!diagnostic->range.begin)
        return is_main ? (Range){start, start} : NO_RANGE;
    Range range = file_range(sources, diagnostic->range);
    if (missing && reading_order(sources, range.begin) > reading_order(sources, missing))
        return NO_RANGE;
    for (const Sheet *sheet; (sheet = sheet_at(analysis, range.begin)) != analysis->sheet;) {
        Location directive = sheet->source->included_at;
        if (diagnostic->severity != SEVERITY_ERROR || !directive)
            return is_main && diagnostic->severity == SEVERITY_ERROR ? (Range){start, start} : NO_RANGE;
        range = (Range){directive,
                        directive + (uint32_t)strcspn(text_at(sheet_at(analysis, directive), directive), "\r\n")};
    }
    return range;
}

static bool is_in_file(const Analysis *analysis, Range range)
{
    return range.begin && strcmp(sheet_at(analysis, range.begin)->source->path, PREAMBLE_PATH) != 0;
}

static void add_related(const Analysis *analysis, json_t *related, Range range, const char *message)
{
    json_array_append_new(related, json_pack("{s:o, s:o}", "location", json_location(analysis, range), "message",
                                             json_text(analysis->server, message)));
}

static json_t *json_diagnostic(const Analysis *analysis, const Diagnostic *diagnostic, Range range)
{
    Arena *arena = &analysis->server->arena;
    bool is_elsewhere =
        is_in_file(analysis, diagnostic->range) && sheet_at(analysis, diagnostic->range.begin) != analysis->sheet;
    Text message = {0};
    json_t *related = json_array();
    text_format(arena, &message, "%s%s", is_elsewhere ? "in an included file: " : "", diagnostic->message);
    if (diagnostic->label)
        text_format(arena, &message, " (%s)", diagnostic->label);
    if (is_elsewhere)
        add_related(analysis, related, diagnostic->range, diagnostic->message);
    for (const Diagnostic *note = diagnostic->note; note; note = note->note)
        if (!is_in_file(analysis, note->range))
            text_format(arena, &message, "\n%s", note->message);
        else if (note->range.begin != range.begin || !is_elsewhere)
            add_related(analysis, related, note->range, note->message);
    json_t *json =
        json_pack("{s:o, s:i, s:s, s:o, s:s*, s:o}", "range", json_range(analysis, range), "severity",
                  diagnostic->severity == SEVERITY_ERROR ? 1 : 2, "source", "glslcc", "message",
                  json_text(analysis->server, message.items), "code", diagnostic->name, "relatedInformation", related);
    const char *name = diagnostic->name;
    if (name && (name == warning_name(WARNING_UNUSED_VARIABLE) || name == warning_name(WARNING_UNUSED_FUNCTION) ||
                 name == warning_name(WARNING_UNREACHABLE_CODE)))
        json_object_set_new(json, "tags", json_pack("[i]", TAG_UNNECESSARY));
    return json;
}

static void remember_dependencies(Server *server, Document *document, const Analysis *analysis)
{
    Text keys = {0};
    FOR_EACH(sheet, &analysis->sheets)
        text_format(&server->arena, &keys, "\n%s\n", sheet->key);
    free(document->dependencies);
    document->dependencies = copy_string(server, keys.items, keys.count);
}

void publish_diagnostics(Server *server, Document *document)
{
    Analysis *analysis = analyze_document(server, document);
    json_t *list = json_array(), *uri = json_text(server, document->uri);
    Location start = analysis->sheet->source->base;
    if (analysis->complaint) {
        Diagnostic complaint = {SEVERITY_WARNING,
                                .message = arena_format(&server->arena, "the flags in '%s' are ignored: %s",
                                                        analysis->recipe.origin, analysis->complaint)};
        json_array_append_new(list, json_diagnostic(analysis, &complaint, (Range){start, start}));
    }
    FOR_EACH(diagnostic, &analysis->context->diagnostics) {
        Range range = json_array_size(list) < MOST_DIAGNOSTICS ? shown_range(analysis, diagnostic) : NO_RANGE;
        if (range.begin)
            json_array_append_new(list, json_diagnostic(analysis, diagnostic, range));
    }
    notify("textDocument/publishDiagnostics",
           json_pack("{s:O, s:I, s:o}", "uri", uri, "version", document->version, "diagnostics", list));
    if (server->wants_inactive_regions)
        notify("textDocument/inactiveRegions",
               json_pack("{s:{s:O}, s:o}", "textDocument", "uri", uri, "regions", inactive_regions(analysis)));
    remember_dependencies(server, document, analysis);
    release_analysis(analysis);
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

static json_t *quick_fix(const Analysis *analysis, const Diagnostic *diagnostic)
{
    Server *server = analysis->server;
    Range range = diagnostic->range;
    const char *text = diagnostic->replacement,
               *title = text ? arena_format(&server->arena, "Change to '%s'", text) : NULL;
    if (diagnostic->extension) {
        range.begin = range.end = place_for_extension(analysis);
        text = arena_format(&server->arena, "#extension %s : require%s", diagnostic->extension,
                            strstr(analysis->sheet->document->text, "\r\n") ? "\r\n" : "\n");
        title = arena_format(&server->arena, "Enable %s", diagnostic->extension);
    }
    if (!text || range.begin >= FIRST_MACRO_LOCATION || sheet_at(analysis, range.begin) != analysis->sheet)
        return NULL;
    return json_pack("{s:s, s:s, s:b, s:[o], s:{s:{s:[{s:o, s:s}]}}}", "title", title, "kind", "quickfix",
                     "isPreferred", true, "diagnostics",
                     json_diagnostic(analysis, diagnostic, shown_range(analysis, diagnostic)), "edit", "changes",
                     analysis->sheet->document->uri, "range", json_range(analysis, range), "newText", text);
}

/* The quick fixes of every diagnostic on the lines of the range, since a cursor is seldom right on one. */
json_t *list_code_actions(Server *server, const json_t *parameters)
{
    size_t first = need_number(server, parameters, "range.start.line"),
           last = need_number(server, parameters, "range.end.line");
    const Analysis *analysis = analyze_document(server, need_document(server, parameters));
    json_t *actions = json_array(), *titles = json_object();
    FOR_EACH(diagnostic, &analysis->context->diagnostics) {
        Range range = diagnostic->replacement || diagnostic->extension ? shown_range(analysis, diagnostic) : NO_RANGE;
        size_t line = range.begin ? need_number(server, json_position(analysis, range.begin), "line") : 0;
        json_t *action = range.begin && line >= first && line <= last ? quick_fix(analysis, diagnostic) : NULL;
        if (!action || (diagnostic->extension && json_object_get(titles, diagnostic->extension)))
            continue;
        json_array_append_new(actions, action);
        if (diagnostic->extension)
            json_object_set_new(titles, diagnostic->extension, json_true());
    }
    return actions;
}
