/* The diagnostics of a finished compilation, in the two forms that the public result has. */
#include "base/render.h"
#include "driver/library.h"

_Static_assert((int)GLSLCC_WARNING == SEVERITY_WARNING && (int)GLSLCC_NOTE == SEVERITY_NOTE,
               "the public severities mirror the internal ones");

static glslcc_diagnostic export_diagnostic(Context *context, const Diagnostic *diagnostic, const char *main_path)
{
    glslcc_diagnostic exported = {(glslcc_severity)diagnostic->severity, diagnostic->message, diagnostic->label,
                                  main_path, .name = diagnostic->name};
    if (!diagnostic->range.begin)
        return exported;
    const SourceTable *sources = &context->sources;
    Range range = file_range(sources, diagnostic->range);
    if (range.end < range.begin || source_at(sources, range.end) != source_at(sources, range.begin))
        range.end = range.begin;
    Position begin = position_at(context->arena, sources, range.begin);
    Position end = position_at(context->arena, sources, range.end);
    exported.path = begin.path;
    exported.line = begin.line;
    exported.column = begin.column;
    exported.end_line = end.line;
    exported.end_column = end.column;
    return exported;
}

void export_diagnostics(Context *context, glslcc_result *result, const char *path, const glslcc_options *options)
{
    Text log = {0};
    VECTOR(glslcc_diagnostic) exported = {0};
    finish_diagnostics(context);
    result->failed_to_link = context->error_count;
    FOR_EACH(diagnostic, &context->diagnostics) {
        result->failed_to_link &= diagnostic->severity != SEVERITY_ERROR || diagnostic->is_of_linking;
        for (Diagnostic *part = diagnostic; part; part = part->note)
            part->message = reword_advice(context->arena, part->message, options);
        render_diagnostic(context, &log, diagnostic, path, options->colour);
        for (const Diagnostic *part = diagnostic; part; part = part->note)
            PUSH(context->arena, &exported, export_diagnostic(context, part, path));
    }
    result->diagnostics = exported.items;
    result->diagnostic_count = exported.count;
    result->log = log.items ? log.items : "";
}
