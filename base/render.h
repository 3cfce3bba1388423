/* Diagnostics as text for people: 'file:line:column: error: message', the source line, and a caret under the range. */
#ifndef BASE_RENDER_H
#define BASE_RENDER_H

#include "base/context.h"

/* Appends the diagnostic and its notes. `main_path` names the file of a diagnostic that has no location. */
void render_diagnostic(Context *context, Text *out, const Diagnostic *diagnostic, const char *main_path, bool colour);

#endif
