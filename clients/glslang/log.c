/* Logs in glslang's form, 'ERROR: 0:12: text', which editors and engines take apart. */
#include "clients/glslang/objects.h"

static bool append_diagnostic(char **text, size_t *length, const glslcc_diagnostic *diagnostic)
{
    static const char severities[][8] = {"ERROR", "WARNING", "NOTE"};
    return append_text(text, length, "%s: ", severities[diagnostic->severity]) &&
           (!diagnostic->line || append_text(text, length, "%s:%u: ", diagnostic->path, diagnostic->line)) &&
           append_text(text, length, diagnostic->label ? "%s (%s)\n" : "%s\n", diagnostic->message, diagnostic->label);
}

const char *format_log(Pool *pool, const glslcc_result *result, bool with_errors)
{
    char *text = NULL;
    size_t length = 0;
    bool is_shown = false;
    for (size_t i = 0; !pool->is_exhausted && i < result->diagnostic_count; i++) {
        glslcc_severity severity = result->diagnostics[i].severity;
        if (severity != GLSLCC_NOTE)
            is_shown = with_errors || severity == GLSLCC_WARNING;
        if (is_shown)
            pool->is_exhausted = !append_diagnostic(&text, &length, &result->diagnostics[i]);
    }
    const char *log = pool_string(pool, text ? text : "");
    free(text);
    return log;
}

const char *readable_log(const Pool *pool, const char *log)
{
    return pool->is_exhausted ? "ERROR: out of memory\n" : log ? log : "";
}
