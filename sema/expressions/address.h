/* Buffer references in expressions: conversions to and from addresses (GL_EXT_buffer_reference and _uvec2), and
 * arithmetic (GL_EXT_buffer_reference2). A reference is never a constant, but an address computed from constants is. */
#ifndef SEMA_EXPRESSIONS_ADDRESS_H
#define SEMA_EXPRESSIONS_ADDRESS_H

#include "sema/analyzer/analyzer.h"

/* These return NULL if the types are not a reference or handle and an address, or the values not constant.
 */
Expression *convert_address(Sema *sema, Expression *value, const Type *to, Range range);
const Constant *fold_reference_distance(Sema *sema, const Expression *left, const Expression *right);

#endif
