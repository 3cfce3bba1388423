/* GLSL 4.60, 4.3.3 lets a constant expression be evaluated with more precision than its type has. glslc computes in
 * doubles, and shaders rely on that: 'double turn = 2.0 * 3.14159265358979' is meant to keep all those digits. So a
 * float constant that is converted to double is folded again in doubles, from its literals as they were written. A
 * literal with the suffix 'f' keeps the precision of a float. */
#ifndef SEMA_FOLDING_WIDENING_H
#define SEMA_FOLDING_WIDENING_H

#include "sema/program/program.h"

/* `value` is a constant scalar, vector or matrix of floats. */
const Constant *fold_as_double(TypeTable *types, const Expression *value);

#endif
