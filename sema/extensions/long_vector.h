/* GL_EXT_long_vector: vectors of any length. 'vector<float, 3>' is just vec3. With any length but 2, 3 or 4 it is a
 * container with the trait 'numeric', which the core treats as a vector. Cooperative vectors are made by the same code,
 * but lack that trait. */
#ifndef SEMA_EXTENSIONS_LONG_VECTOR_H
#define SEMA_EXTENSIONS_LONG_VECTOR_H

#include "sema/analyzer/nodes.h"

const Type *counted_vector_type(Sema *sema, Scalar scalar, uint32_t length);

const Type *instantiate_vector_container(Sema *sema, const Type *generic, const AstExpression *syntax);
Expression *vector_container_length(Sema *sema, Expression *query);

#endif
