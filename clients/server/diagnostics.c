/* The compiler's messages as the editor shows them. */
#include <stdlib.h>

#include "clients/server/guess/guess.h"

enum { MOST_DIAGNOSTICS = 500, TAG_UNNECESSARY = 1 };

Range range_in_document(const Analysis *analysis, const Diagnostic *diagnostic)
{
    const SourceTable *sources = &analysis->context->sources;
    Location start = analysis->sheet->source->base;
    bool is_main = analysis->sheet == analysis->sheets.items;
    if (!diagnostic->range.begin)
        return is_main ? (Range){start, start} : NO_RANGE;
    Range range = file_range(sources, diagnostic->range);
    for (const Sheet *sheet; (sheet = sheet_at(analysis, range.begin)) != analysis->sheet;) {
        Location directive = sheet->source->included_at;
        if (diagnostic->severity != SEVERITY_ERROR || !directive)
            return is_main && diagnostic->severity == SEVERITY_ERROR ? (Range){start, start} : NO_RANGE;
        range = (Range){directive,
                        directive + (uint32_t)strcspn(text_at(sheet_at(analysis, directive), directive), "\r\n")};
    }
    return range;
}

/* A variable cannot have been used while its declaration is being typed. So the warning waits until the user edits
 * another line, or saves. */
static bool is_being_typed(const Analysis *analysis, const Diagnostic *diagnostic, Range range)
{
    const Document *document = analysis->sheet->document;
    if (!document || !document->caret || diagnostic->name != warning_name(WARNING_UNUSED_VARIABLE) || !range.begin)
        return false;
    const char *name = document->text + document->length - analysis->sheet->source->length +
                       (range.begin - analysis->sheet->source->base),
               *caret = document->text + document->caret;
    return name <= caret && caret <= name + strcspn(name, "\r\n");
}

Range shown_range(const Analysis *analysis, const Diagnostic *diagnostic)
{
    Range range = range_in_document(analysis, diagnostic);
    bool is_hidden = analysis->assessment.is_hidden[diagnostic - analysis->context->diagnostics.items];
    return is_hidden || is_being_typed(analysis, diagnostic, range) ? NO_RANGE : range;
}

static bool is_in_file(const Analysis *analysis, Range range)
{
    return range.begin && strcmp(sheet_at(analysis, range.begin)->source->path, PREAMBLE_PATH) != 0;
}

static void add_related(const Analysis *analysis, JsonValue *related, Range range, const char *message)
{
    json_append(related, json_pack("{location: %p, message: %s}", json_location(analysis, range), message));
}

JsonValue *json_diagnostic(const Analysis *analysis, const Diagnostic *diagnostic, Range range)
{
    Arena *arena = &analysis->server->arena;
    bool is_elsewhere =
        is_in_file(analysis, diagnostic->range) && sheet_at(analysis, diagnostic->range.begin) != analysis->sheet;
    Text message = {0};
    JsonValue *related = json_array();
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
    JsonValue *json = json_pack("{range: %p, severity: %d, source: %s, message: %s, code: %s, relatedInformation: %p}",
                                json_range(analysis, range), diagnostic->severity == SEVERITY_ERROR ? 1 : 2, "glslcc",
                                message.items, diagnostic->name, related);
    const char *name = diagnostic->name;
    if (name && (name == warning_name(WARNING_UNUSED_VARIABLE) || name == warning_name(WARNING_UNUSED_FUNCTION) ||
                 name == warning_name(WARNING_UNREACHABLE_CODE)))
        json_add(json, "tags", json_pack("[%d]", TAG_UNNECESSARY));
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

static bool has_equal(const JsonValue *list, const JsonValue *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value))
            return true;
    return false;
}

/* The sections of a file share its beginning, and so would repeat the diagnostics there. */
static void add_diagnostics(const Analysis *analysis, JsonValue *list)
{
    JsonValue *hint = json_hint(analysis);
    const JsonValue earlier = *list; /* what is appended lies beyond its count */
    if (hint && !has_equal(&earlier, hint))
        json_append(list, hint);
    FOR_EACH(diagnostic, &analysis->context->diagnostics) {
        Range range = json_array_size(list) < MOST_DIAGNOSTICS ? shown_range(analysis, diagnostic) : NO_RANGE;
        JsonValue *json = range.begin ? json_diagnostic(analysis, diagnostic, range) : NULL;
        if (json && !has_equal(&earlier, json))
            json_append(list, json);
    }
}

void publish_diagnostics(Server *server, Document *document)
{
    Analysis *analysis = analyze_document(server, document);
    JsonValue *list = json_array(), *uri = json_string(document->uri);
    Location start = analysis->sheet->source->base;
    if (analysis->recipe.complaint) {
        Diagnostic complaint = {SEVERITY_WARNING,
                                .message = arena_format(&server->arena, "the flags in '%s' are ignored: %s",
                                                        analysis->recipe.origin, analysis->recipe.complaint)};
        json_append(list, json_diagnostic(analysis, &complaint, (Range){start, start}));
    }
    add_diagnostics(analysis, list);
    for (uint32_t i = 0; i < file_at(server, document->path)->survey.section_count; i++)
        if (i != analysis->recipe.section)
            add_diagnostics(analyze_section(server, document, i), list);
    notify("textDocument/publishDiagnostics",
           json_pack("{uri: %p, version: %p, diagnostics: %p}", uri, json_integer(document->version), list));
    if (server->wants_inactive_regions)
        notify("textDocument/inactiveRegions",
               json_pack("{textDocument: {uri: %p}, regions: %p}", uri, inactive_regions(analysis)));
    server->has_stale_views |= document->dependencies && document->published_version == document->version;
    document->published_version = document->version;
    remember_dependencies(server, document, analysis);
    release_analysis(analysis);
}
