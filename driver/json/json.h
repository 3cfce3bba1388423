/* A result as JSON, for the command line and for JavaScript. docs/diagnostics.md and docs/reflection.md give the forms.
 */
#ifndef DRIVER_JSON_JSON_H
#define DRIVER_JSON_JSON_H

#include "driver/glslcc.h"
#include "driver/json/writer.h"

/* Each error or warning is an element of the open array, with its notes inside it. */
void write_diagnostics(Json *json, const glslcc_diagnostic *diagnostics, size_t count);

/* `paths` has the name of each source. */
void write_reflection(Json *json, const char *key, const glslcc_result *result, const char *const *paths);

#endif
