/* Function prototypes and definitions (GLSL 4.60, 6.1). */
#ifndef SEMA_DECLARATIONS_FUNCTION_H
#define SEMA_DECLARATIONS_FUNCTION_H

#include "sema/analyzer/analyzer.h"

/* ESSL 3.20, 4.2.3: a built-in function's name cannot be declared again at global scope. */
void check_builtin_function_name(Sema *sema, const Name *name, Range range);
void analyze_function(Sema *sema, const AstDeclaration *syntax);

#endif
