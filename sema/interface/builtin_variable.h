/* The gl_* variables and constants (GLSL 4.60, chapter 7). Each is made from its row when the shader first names it. */
#ifndef SEMA_INTERFACE_BUILTIN_VARIABLE_H
#define SEMA_INTERFACE_BUILTIN_VARIABLE_H

#include "sema/analyzer/analyzer.h"

/* If the name is a built-in variable that is not available here, reports what it requires and returns true. */
bool report_unavailable_variable(Sema *sema, const Name *name, Range range);
/* Makes the members of a built-in block without an instance name visible, in place of those of `earlier`. */
void bind_builtin_members(Sema *sema, Variable *block, const Structure *earlier);
/* The stage's built-in block of this name and storage, created on first use; NULL if the stage has none. */
Variable *find_builtin_block(Sema *sema, const char *name, Qualifier storage, Range range);
Expression *use_builtin_variable(Sema *sema, Variable *variable, Range range);
/* What the name means here, making a built-in variable on its first use. NULL if it means nothing. */
Symbol *find_symbol(Sema *sema, Name *name, Range range);

#endif
