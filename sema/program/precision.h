/* Precision (ESSL 3.20, 4.7), which Vulkan honours in desktop GLSL too. Declarations have it by a qualifier or by a
 * default, and lowering relaxes exactly the operations whose expression is 'mediump' or 'lowp'.
 *
 * The rule: only 32-bit numbers and handles have a precision. An operation has the highest of the operands that its
 * value comes from. Constants and bools do not count, and any other value without a precision counts as 'highp'. */
#ifndef SEMA_PROGRAM_PRECISION_H
#define SEMA_PROGRAM_PRECISION_H

#include "sema/program/program.h"

/* Of an operation whose value comes from all of its operands. */
Precision highest_precision(const Expression *expression);
/* Of any complete expression. */
Precision precision_of(const Expression *expression);
const Type *precision_type(const Type *type);

#endif
