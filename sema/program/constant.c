#include "sema/program/constant.h"

#include <math.h>

/* The floating-point formats narrower than float. E4M3 has no infinity, and spends only its top code on NaN. Those of
 * fewer than 8 bits have neither. */
typedef struct {
    int exponent_bits, fraction_bits;
} Format;

static const Format formats[SCALAR_COUNT] = {
    [SCALAR_FLOAT_E2M1] = {2, 1}, [SCALAR_FLOAT_E3M2] = {3, 2}, [SCALAR_FLOAT_E2M3] = {2, 3},
    [SCALAR_FLOAT_E5M2] = {5, 2}, [SCALAR_FLOAT_E4M3] = {4, 3}, [SCALAR_BFLOAT16] = {8, 7},
    [SCALAR_FLOAT16] = {5, 10}};

/* OCP Microscaling Formats 1.0: UE8M0 is a biased exponent alone, and MXINT8 a count of 64ths. */
enum { UE8M0_BIAS = 127, UE8M0_NAN = 0xff, MXINT8_ONE = 64 };

typedef union {
    double real;
    uint64_t bits;
} DoubleBits;

typedef union {
    float real;
    uint32_t bits;
} FloatBits;

Constant *new_constant(Arena *arena, const Type *type)
{
    bool is_flat = has_known_components(type);
    /* Most are scalars, and memory of a fixed size is cleared much faster. */
    Constant *constant =
        type->kind == TYPE_SCALAR
            ? arena_allocate(arena, sizeof(Constant) + sizeof(uint64_t))
            : arena_allocate(arena, sizeof(Constant) + (is_flat ? sizeof(uint64_t) * type->scalar_count : 0));
    constant->type = type;
    if (!is_flat)
        constant->parts = NEW_ARRAY(arena, const Constant *, part_count(type));
    return constant;
}

const Constant *uniform_constant(Arena *arena, const Type *type, double value)
{
    ASSERT(has_known_components(type));
    Constant *constant = new_constant(arena, type);
    for (uint32_t i = 0; i < type->scalar_count; i++)
        constant->bits[i] = convert_bits(SCALAR_DOUBLE, type->scalar, encode_float(SCALAR_DOUBLE, value));
    return constant;
}

const Constant *scalar_constant(Arena *arena, Scalar scalar, uint64_t bits)
{
    Constant *constant = new_constant(arena, vector_type(scalar, 1));
    constant->bits[0] = wrap_to_width(scalar, bits);
    return constant;
}

const Constant *constant_part(Arena *arena, const Constant *constant, uint32_t index)
{
    ASSERT(index < part_count(constant->type));
    if (constant->parts)
        return constant->parts[index];
    Constant *part = new_constant(arena, part_type(constant->type, index));
    memcpy(part->bits, constant->bits + (size_t)index * part->type->rows, sizeof(uint64_t) * part->type->rows);
    return part;
}

/* Constants may share parts, so plain recursion could take exponential time. `equal` caches the pairs that matched. */
static bool compare_constants(Arena *arena, Map *equal, const Constant *a, const Constant *b)
{
    Scalar scalar = a->type->scalar;
    MapKey key = {(uintptr_t)a, (uintptr_t)b};
    if (a->parts && map_find(equal, key))
        return true;
    for (uint32_t i = 0; i < (a->parts ? part_count(a->type) : a->type->scalar_count); i++)
        if (a->parts           ? !compare_constants(arena, equal, a->parts[i], b->parts[i])
            : is_float(scalar) ? decode_float(scalar, a->bits[i]) != decode_float(scalar, b->bits[i])
                               : a->bits[i] != b->bits[i])
            return false;
    if (a->parts)
        map_store(arena, equal, key, a->parts);
    return true;
}

bool are_equal_constants(Arena *arena, const Constant *a, const Constant *b)
{
    return compare_constants(arena, &(Map){0}, a, b);
}

uint64_t wrap_to_width(Scalar scalar, uint64_t bits)
{
    return bits & UINT64_MAX >> (64 - scalar_width(scalar));
}

int64_t sign_extend(Scalar scalar, uint64_t bits)
{
    uint32_t unused = 64 - scalar_width(scalar);
    return (int64_t)(bits << unused) >> unused;
}

double decode_float(Scalar scalar, uint64_t bits)
{
    if (scalar == SCALAR_DOUBLE)
        return (DoubleBits){.bits = bits}.real;
    if (scalar == SCALAR_FLOAT)
        return (FloatBits){.bits = (uint32_t)bits}.real;
    if (scalar == SCALAR_FLOAT_UE8M0)
        return bits == UE8M0_NAN ? NAN : ldexp(1, (int)bits - UE8M0_BIAS);
    if (scalar == SCALAR_FLOAT_MXINT8)
        return (double)sign_extend(scalar, bits) / MXINT8_ONE;
    Format format = formats[scalar];
    int top_exponent = (1 << format.exponent_bits) - 1, one = 1 << format.fraction_bits;
    int exponent = (int)(bits >> format.fraction_bits) & top_exponent, fraction = (int)bits & (one - 1);
    double magnitude = ldexp(exponent ? one + fraction : fraction,
                             (exponent ? exponent : 1) - top_exponent / 2 - format.fraction_bits);
    if (exponent == top_exponent && !is_microscaling(scalar) && (scalar != SCALAR_FLOAT_E4M3 || fraction == one - 1))
        magnitude = fraction ? NAN : INFINITY;
    return bits >> (format.exponent_bits + format.fraction_bits) ? -magnitude : magnitude;
}

/* The nearest power of two in range. There is no zero and no sign. */
static uint64_t encode_exponent(double value)
{
    if (isnan(value))
        return UE8M0_NAN;
    double clamped = fmin(fmax(value, ldexp(1, -UE8M0_BIAS)), ldexp(1, UE8M0_BIAS));
    int exponent = ilogb(clamped), biased = exponent + UE8M0_BIAS + (clamped >= ldexp(1.5, exponent));
    return (uint64_t)biased;
}

static uint64_t encode_fixed_point(double value)
{
    double count = isnan(value) ? 0 : fmin(fmax(nearbyint(value * MXINT8_ONE), INT8_MIN), INT8_MAX);
    return (uint8_t)(int)count;
}

uint64_t encode_float(Scalar scalar, double value)
{
    if (scalar == SCALAR_DOUBLE)
        return (DoubleBits){.real = value}.bits;
    if (scalar == SCALAR_FLOAT)
        return (FloatBits){.real = (float)value}.bits;
    if (scalar == SCALAR_FLOAT_UE8M0 || scalar == SCALAR_FLOAT_MXINT8)
        return scalar == SCALAR_FLOAT_UE8M0 ? encode_exponent(value) : encode_fixed_point(value);
    Format format = formats[scalar];
    uint64_t sign = (uint64_t)1 << (format.exponent_bits + format.fraction_bits);
    uint64_t overflow = scalar == SCALAR_FLOAT_E4M3 || is_microscaling(scalar)
                            ? sign - 1
                            : sign - ((uint64_t)1 << format.fraction_bits);
    uint64_t magnitude = isnan(value) ? sign - 1 : isinf(value) ? overflow : 0;
    if (isfinite(value) && value != 0) {
        /* A carry out of the rounded fraction lands in the exponent, which is just where it belongs. */
        int bias = (1 << (format.exponent_bits - 1)) - 1, exponent = ilogb(value);
        exponent = exponent < 1 - bias ? 1 - bias : exponent;
        magnitude = ((uint64_t)(exponent + bias - 1) << format.fraction_bits) +
                    (uint64_t)nearbyint(ldexp(fabs(value), format.fraction_bits - exponent));
        magnitude = magnitude > overflow ? overflow : magnitude;
    }
    return signbit(value) ? sign | magnitude : magnitude;
}

/* GLSL leaves values out of range undefined; so does C, hence the clamping. */
static uint64_t truncate_to_integer(double value)
{
    if (value >= 0x1p64)
        return UINT64_MAX;
    return value >= 0 ? (uint64_t)value : value > -0x1p63 ? (uint64_t)(int64_t)value : (uint64_t)1 << 63;
}

uint64_t convert_bits(Scalar from, Scalar to, uint64_t bits)
{
    if (from == to)
        return bits;
    if (is_float(from)) {
        double value = decode_float(from, bits);
        return to == SCALAR_BOOL ? value != 0
               : is_float(to)    ? encode_float(to, value)
                                 : wrap_to_width(to, truncate_to_integer(value));
    }
    bool is_signed = scalar_category(from) == CATEGORY_SIGNED;
    int64_t extended = sign_extend(from, bits);
    if (to == SCALAR_FLOAT) /* converting through double would round a 64-bit integer twice */
        return encode_float(to, is_signed ? (float)extended : (float)bits);
    if (is_float(to))
        return encode_float(to, is_signed ? (double)extended : (double)bits);
    return to == SCALAR_BOOL ? bits != 0 : wrap_to_width(to, is_signed ? (uint64_t)extended : bits);
}
