/* Variables and constants, local and global (GLSL 4.60, 4.1.9 and 4.3). */
#ifndef SEMA_DECLARATIONS_VARIABLE_H
#define SEMA_DECLARATIONS_VARIABLE_H

#include "sema/analyzer/nodes.h"

void analyze_variables(Sema *sema, const AstDeclaration *syntax, Statements *statements);

#endif
