/* The errors for an operator that does not apply to its operands, with what was probably meant. */
#ifndef SEMA_EXPRESSIONS_MISMATCH_H
#define SEMA_EXPRESSIONS_MISMATCH_H

#include "sema/analyzer/nodes.h"

void report_mismatch(Sema *sema, const Operands *operands);
/* Returns an error node. */
Expression *report_unary_mismatch(Sema *sema, TokenKind operation, const Type *type, Range range);

/* A constructor that pads the vector to this size, such as "vec4(v, 1.0)". */
const char *widened_example(Sema *sema, const Type *vector, uint32_t size);

#endif
