/* Logs in glslang's form, 'ERROR: 0:12: text', which editors and engines take apart. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>

#include "driver/glslang/objects.h"

static void print_diagnostic(FILE *stream, const glslcc_diagnostic *diagnostic)
{
    static const char severities[][8] = {"ERROR", "WARNING", "NOTE"};
    fprintf(stream, "%s: ", severities[diagnostic->severity]);
    if (diagnostic->line)
        fprintf(stream, "%s:%u: ", diagnostic->path, diagnostic->line);
    fputs(diagnostic->message, stream);
    if (diagnostic->label)
        fprintf(stream, " (%s)", diagnostic->label);
    fputc('\n', stream);
}

const char *format_log(Pool *pool, const glslcc_result *result, bool with_errors)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    bool is_shown = false;
    for (size_t i = 0; stream && i < result->diagnostic_count; i++) {
        glslcc_severity severity = result->diagnostics[i].severity;
        if (severity != GLSLCC_NOTE)
            is_shown = with_errors || severity == GLSLCC_WARNING;
        if (is_shown)
            print_diagnostic(stream, &result->diagnostics[i]);
    }
    pool->is_exhausted |= !stream || fclose(stream) != 0;
    const char *log = pool_string(pool, text);
    free(text);
    return log;
}

const char *readable_log(const Pool *pool, const char *log)
{
    return pool->is_exhausted ? "ERROR: out of memory\n" : log ? log : "";
}
