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

/* One line, such as "ERROR: 0:12: text", which editors and engines take apart. */
static void render_as_glslang(Arena *arena, Text *log, const glslcc_diagnostic *diagnostic, glslcc_log_style style)
{
    static const char severities[][8] = {
        [GLSLCC_ERROR] = "ERROR", [GLSLCC_WARNING] = "WARNING", [GLSLCC_NOTE] = "NOTE"};
    uint32_t start = log->count;
    text_format(arena, log, "%s: ", severities[diagnostic->severity]);
    if (diagnostic->line && style == GLSLCC_LOG_GLSLANG_COLUMNS)
        text_format(arena, log, "%s:%u:%u: ", diagnostic->path, diagnostic->line, diagnostic->column);
    else if (diagnostic->line)
        text_format(arena, log, "%s:%u: ", diagnostic->path, diagnostic->line);
    text_format(arena, log, "%s", diagnostic->message);
    if (diagnostic->label)
        text_format(arena, log, " (%s)", diagnostic->label);
    if (diagnostic->name)
        text_format(arena, log, " [-W%s]", diagnostic->name);
    /* A control character from the source could drive the terminal. */
    for (uint32_t i = start; i < log->count; i++)
        if ((unsigned char)log->items[i] < ' ')
            log->items[i] = '?';
    text_append(arena, log, "\n", 1);
}

static bool has_only_link_errors(const Context *context)
{
    FOR_EACH(diagnostic, &context->diagnostics)
        if (diagnostic->severity == SEVERITY_ERROR && !diagnostic->is_of_linking)
            return false;
    return context->error_count;
}

void export_diagnostics(Compilation *compilation)
{
    Context *context = &compilation->context;
    const glslcc_options *options = &compilation->options;
    glslcc_result *result = &compilation->result;
    const char *path = compilation->path;
    Text log = context->ir_dump;
    context->ir_dump = (Text){0};
    VECTOR(glslcc_diagnostic) exported = {0};
    finish_diagnostics(context);
    /* What a unit lacks, such as 'main', another may still bring. */
    result->succeeded = !context->error_count || (compilation->contents == HOLDS_UNIT && has_only_link_errors(context));
    result->failed_to_link = !result->succeeded && has_only_link_errors(context);
    FOR_EACH(diagnostic, &context->diagnostics) {
        if (result->succeeded && diagnostic->severity == SEVERITY_ERROR)
            continue;
        if (options->log_style == GLSLCC_LOG_TEXT)
            render_diagnostic(context, &log, diagnostic, path, options->colour);
        for (const Diagnostic *part = diagnostic; part; part = part->note)
            PUSH(context->arena, &exported, export_diagnostic(context, part, path));
    }
    for (uint32_t i = 0; i < exported.count && options->log_style != GLSLCC_LOG_TEXT; i++)
        render_as_glslang(context->arena, &log, &exported.items[i], options->log_style);
    result->diagnostics = exported.items;
    result->diagnostic_count = exported.count;
    result->log = log.items ? log.items : "";
}
