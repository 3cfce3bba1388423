/* Structs (GLSL 4.60, 4.1.8), and the members that blocks have in common with them. */
#ifndef SEMA_DECLARATIONS_STRUCTURE_H
#define SEMA_DECLARATIONS_STRUCTURE_H

#include "sema/analyzer/analyzer.h"

/* Fills and completes a struct or block. */
void analyze_members(Sema *sema, Type *type, const AstDeclaration *members);
const Type *analyze_struct(Sema *sema, const AstExpression *syntax);

#endif
