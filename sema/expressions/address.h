/* Buffer references in expressions: conversions to and from addresses (GL_EXT_buffer_reference and _uvec2), and
 * arithmetic (GL_EXT_buffer_reference2). A reference is never a constant, but an address computed from constants is. */
#ifndef SEMA_EXPRESSIONS_ADDRESS_H
#define SEMA_EXPRESSIONS_ADDRESS_H

#include "sema/analyzer/analyzer.h"

/* convert_address converts between references and addresses, or an address to an acceleration structure, and returns
 * NULL for other types. fold_reference_distance folds 'left - right', and returns NULL unless both are constant. */
Expression *convert_address(Sema *sema, Expression *value, const Type *to, Range range);
const Constant *fold_reference_distance(Sema *sema, const Expression *left, const Expression *right);

#endif
