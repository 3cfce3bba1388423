/* Evaluates SPIR-V operations on constants. Sema folds constant expressions with it, and the instruction builder folds
 * the constants that it finds later, so the two cannot disagree. A Constant holds the bits that SPIR-V would, so each
 * result wraps or rounds at the width of its own type:
 *
 *     ivec2(1, 2147483647) + 1       SpvOpIAdd on {1, 0x7fffffff} and {1} gives {2, 0x80000000}
 */
#ifndef SEMA_FOLDING_FOLD_H
#define SEMA_FOLDING_FOLD_H

#include "sema/program/constant.h"

/* Returns NULL if the operation cannot be folded. In a componentwise operation, a scalar operand
 * stands for each component. */
const Constant *fold_operation(Arena *arena, Operation operation, const Type *result, const Constant *const *operands,
                               uint32_t count);

/* An operand of fold_integer_arrays. Its element i is `items[i] + addend`. */
typedef struct {
    const uint32_t *items;
    uint32_t addend;
} IntegerArray;

/* Applies a componentwise operation on 32-bit integers or bools to `count` elements at once. There are always four
 * operands, of which it may ignore some. Returns false if it is no such operation. */
bool fold_integer_arrays(Operation operation, const IntegerArray *operands, uint32_t count, uint32_t *results);

/* Converts each component to the scalar type of `result`, which must have the operand's shape. */
const Constant *fold_conversion(Arena *arena, const Type *result, const Constant *operand);

/* A constructor (GLSL 4.60, 5.4.2 to 5.4.4). The operands must already have the result's scalar type. */
const Constant *fold_constructor(Arena *arena, const Type *result, const Constant *const *operands, uint32_t count);

/* `components` has an index into the operand for each component of the result. */
const Constant *fold_swizzle(Arena *arena, const Type *result, const Constant *operand, const uint8_t *components);

#endif
