/* Evaluates SPIR-V operations on constants. Sema folds constant expressions with it and the instruction builder folds
 * what it finds later, so the two cannot disagree. */
#ifndef SEMA_FOLDING_FOLD_H
#define SEMA_FOLDING_FOLD_H

#include "sema/program/constant.h"

/* NULL if the operation has no folder. In a componentwise operation, a scalar operand stands for each component. */
const Constant *fold_operation(Arena *arena, Operation operation, const Type *result, const Constant *const *operands,
                               uint32_t count);

/* The constant with each component converted to the scalar of `result`, which has its shape. */
const Constant *fold_conversion(Arena *arena, const Type *result, const Constant *operand);

/* GLSL 4.60, 5.4.2 to 5.4.4, from operands that already have the result's scalar. */
const Constant *fold_constructor(Arena *arena, const Type *result, const Constant *const *operands, uint32_t count);

/* `components` has one for each of the result's. */
const Constant *fold_swizzle(Arena *arena, const Type *result, const Constant *operand, const uint8_t *components);

#endif
