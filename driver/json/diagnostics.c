#include "driver/json/json.h"

static void write_fields(Json *json, const glslcc_diagnostic *diagnostic)
{
    static const char severities[][8] = {
        [GLSLCC_ERROR] = "error", [GLSLCC_WARNING] = "warning", [GLSLCC_NOTE] = "note"};
    write_json_string(json, "severity", severities[diagnostic->severity]);
    write_json_string(json, "message", diagnostic->message);
    if (diagnostic->name)
        write_json_string(json, "name", diagnostic->name);
    if (diagnostic->label)
        write_json_string(json, "label", diagnostic->label);
    if (diagnostic->path)
        write_json_string(json, "file", diagnostic->path);
    if (diagnostic->line) {
        write_json_literal(json, "line", "%u", diagnostic->line);
        write_json_literal(json, "column", "%u", diagnostic->column);
        write_json_literal(json, "end_line", "%u", diagnostic->end_line);
        write_json_literal(json, "end_column", "%u", diagnostic->end_column);
    }
}

void write_diagnostics(Json *json, const glslcc_diagnostic *diagnostics, size_t count)
{
    for (size_t i = 0; i < count;) {
        open_json(json, NULL, '{');
        write_fields(json, &diagnostics[i++]);
        open_json(json, "notes", '[');
        for (; i < count && diagnostics[i].severity == GLSLCC_NOTE; i++) {
            open_json(json, NULL, '{');
            write_fields(json, &diagnostics[i]);
            close_json(json, '}');
        }
        close_json(json, ']');
        close_json(json, '}');
    }
}
