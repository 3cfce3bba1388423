/* Constructors (GLSL 4.60, 5.4) and initializer lists (4.1.11). */
#ifndef SEMA_EXPRESSIONS_CONSTRUCTOR_H
#define SEMA_EXPRESSIONS_CONSTRUCTOR_H

#include "sema/analyzer/nodes.h"

/* Builds and folds the constructor's node, from arguments whose types and number have already been checked. */
Expression *assemble_parts(Sema *sema, const Type *type, Arguments arguments, Range range);
/* Reports a constructor's argument whose components cannot become those of `to`: a container of another
 * shape, or a bool where the other side is one of the floats without operators. */
bool check_explicit_conversion(Sema *sema, const Type *from, const Type *to, Range range);
/* GLSL 4.60, 5.4.2: a scalar, matrix or any kind of vector, from the components of its arguments. */
Expression *construct_numeric(Sema *sema, const Type *type, Arguments arguments, Range range);
Expression *construct(Sema *sema, const Type *type, Arguments arguments, Range range);
/* An expression or a braced list, for a variable of this type. The result's type has every array length. */
Expression *analyze_initializer(Sema *sema, const AstExpression *syntax, const Type *type);

#endif
