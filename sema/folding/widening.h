/* GLSL 4.60, 4.3.3 lets a constant expression be evaluated with more precision than its type has. glslc computes in
 * doubles, and shaders rely on that: 'double turn = 2.0 * 3.14159265358979' means all those digits. So a float constant
 * that becomes a double is folded again, from its literals as they were written. One with an 'f' stays a float. */
#ifndef SEMA_FOLDING_WIDENING_H
#define SEMA_FOLDING_WIDENING_H

#include "sema/program/program.h"

/* `value` is a constant scalar, vector or matrix of floats. */
const Constant *fold_as_double(TypeTable *types, const Expression *value);

#endif
