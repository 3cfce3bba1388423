/* Values known at compile time. A scalar is kept as the bits that SPIR-V would hold, zero-extended, so that folding
 * rounds and wraps at the type's own width and a bit cast loses nothing. */
#ifndef SEMA_PROGRAM_CONSTANT_H
#define SEMA_PROGRAM_CONSTANT_H

#include "sema/program/type.h"

typedef struct Constant {
    const Type *type;
    const struct Constant **parts; /* of an array or struct */
    uint64_t bits[];               /* of a scalar, vector, counted container or matrix, column by column */
} Constant;

/* Its bits are zero, or its parts NULL, for the caller to fill. */
Constant *new_constant(Arena *arena, const Type *type);

/* Every component is `value`, converted to the type's scalar. */
const Constant *uniform_constant(Arena *arena, const Type *type, double value);
const Constant *scalar_constant(Arena *arena, Scalar scalar, uint64_t bits);

const Constant *constant_part(Arena *arena, const Constant *constant, uint32_t index);

/* As GLSL's ==, so a NaN is unequal to itself and the two zeros are equal. */
bool are_equal_constants(Arena *arena, const Constant *a, const Constant *b);

static inline Scalar integer_scalar(uint32_t width, Category category)
{
    return SCALAR_INT8 + 2 * (Scalar)(lowest_bit(width) - 3) + (category == CATEGORY_UNSIGNED);
}

uint64_t wrap_to_width(Scalar scalar, uint64_t bits);
int64_t sign_extend(Scalar scalar, uint64_t bits);
double decode_float(Scalar scalar, uint64_t bits);
uint64_t encode_float(Scalar scalar, double value); /* rounds to nearest, ties to even */

/* As a constructor does (GLSL 4.60, 5.4.1). */
uint64_t convert_bits(Scalar from, Scalar to, uint64_t bits);

/* One component, whatever its scalar. */
static inline int64_t constant_integer(const Constant *constant, uint32_t index)
{
    ASSERT(!constant->parts && index < constant->type->scalar_count);
    return (int64_t)convert_bits(constant->type->scalar, SCALAR_INT64, constant->bits[index]);
}

static inline double constant_real(const Constant *constant, uint32_t index)
{
    ASSERT(!constant->parts && index < constant->type->scalar_count);
    return decode_float(SCALAR_DOUBLE, convert_bits(constant->type->scalar, SCALAR_DOUBLE, constant->bits[index]));
}

#endif
