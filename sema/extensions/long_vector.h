/* GL_EXT_long_vector: vectors of any length. One that is not an ordinary vector is a container, which the rules for
 * operators, conversions and built-in functions treat as they do the others. Cooperative vectors are made the same way.
 */
#ifndef SEMA_EXTENSIONS_LONG_VECTOR_H
#define SEMA_EXTENSIONS_LONG_VECTOR_H

#include "sema/analyzer/nodes.h"

const Type *counted_vector_type(Sema *sema, Scalar scalar, uint32_t length);

/* `contains` says which kind of vector it is. */
const Type *instantiate_vector_container(Sema *sema, const Type *generic, const AstExpression *syntax,
                                         uint32_t contains);
Expression *vector_container_length(Sema *sema, Expression *query);

#endif
