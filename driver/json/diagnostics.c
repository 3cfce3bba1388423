#include "driver/json/json.h"

static void write_fields(Json *json, const glslcc_diagnostic *diagnostic)
{
    static const char severities[][8] = {
        [GLSLCC_ERROR] = "error", [GLSLCC_WARNING] = "warning", [GLSLCC_NOTE] = "note"};
    json_string(json, "severity", severities[diagnostic->severity]);
    json_string(json, "message", diagnostic->message);
    if (diagnostic->name)
        json_string(json, "name", diagnostic->name);
    if (diagnostic->label)
        json_string(json, "label", diagnostic->label);
    if (diagnostic->path)
        json_string(json, "file", diagnostic->path);
    if (diagnostic->line) {
        json_literal(json, "line", "%u", diagnostic->line);
        json_literal(json, "column", "%u", diagnostic->column);
        json_literal(json, "end_line", "%u", diagnostic->end_line);
        json_literal(json, "end_column", "%u", diagnostic->end_column);
    }
}

void write_diagnostics(Json *json, const glslcc_diagnostic *diagnostics, size_t count)
{
    for (size_t i = 0; i < count;) {
        json_open(json, NULL, '{');
        write_fields(json, &diagnostics[i++]);
        json_open(json, "notes", '[');
        for (; i < count && diagnostics[i].severity == GLSLCC_NOTE; i++) {
            json_open(json, NULL, '{');
            write_fields(json, &diagnostics[i]);
            json_close(json, '}');
        }
        json_close(json, ']');
        json_close(json, '}');
    }
}
