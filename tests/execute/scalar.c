#include "tests/execute/scalar.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "tests/execute/support.h"

static const ScalarType types[] = {
    {"int8", 1, KIND_SIGNED},       {"int16", 2, KIND_SIGNED},    {"int", 4, KIND_SIGNED},
    {"int64", 8, KIND_SIGNED},      {"uint8", 1, KIND_UNSIGNED},  {"uint16", 2, KIND_UNSIGNED},
    {"uint", 4, KIND_UNSIGNED},     {"uint64", 8, KIND_UNSIGNED}, {"bfloat16", 2, KIND_FLOAT, 7},
    {"float16", 2, KIND_FLOAT, 10}, {"float", 4, KIND_FLOAT, 23}, {"double", 8, KIND_FLOAT, 52},
};

const ScalarType *find_scalar_type(const char *name)
{
    return FIND(types, name);
}

uint64_t sign_bit(const ScalarType *type)
{
    return UINT64_C(1) << (8 * type->size - 1);
}

uint64_t all_bits(const ScalarType *type)
{
    return sign_bit(type) * 2 - 1;
}

static uint64_t infinity_bits(const ScalarType *type)
{
    return sign_bit(type) - (UINT64_C(1) << type->fraction_bits);
}

/* The exponent of the smallest normal number. */
static int least_exponent(const ScalarType *type)
{
    return 1 - (int)(infinity_bits(type) >> type->fraction_bits) / 2;
}

/* Rounds to nearest even. A significand that rounds up to a power of two carries into the exponent by itself. */
uint64_t encode_float(const ScalarType *type, double value)
{
    uint64_t sign = signbit(value) ? sign_bit(type) : 0, infinity = infinity_bits(type);
    if (!isfinite(value))
        return sign | infinity | (uint64_t)(isnan(value) != 0) << (type->fraction_bits - 1);
    int exponent = value != 0 && ilogb(value) > least_exponent(type) ? ilogb(value) : least_exponent(type);
    uint64_t significand = (uint64_t)rint(ldexp(fabs(value), type->fraction_bits - exponent));
    uint64_t bits = ((uint64_t)(exponent - least_exponent(type)) << type->fraction_bits) + significand;
    return sign | (bits < infinity ? bits : infinity);
}

static double decode_float(const ScalarType *type, uint64_t bits)
{
    uint64_t magnitude = bits & (sign_bit(type) - 1), exponent = magnitude >> type->fraction_bits;
    uint64_t steps = exponent ? exponent - 1 : 0, significand = magnitude - (steps << type->fraction_bits);
    double value = ldexp((double)significand, (int)steps + least_exponent(type) - type->fraction_bits);
    if (magnitude >= infinity_bits(type))
        value = magnitude == infinity_bits(type) ? INFINITY : NAN;
    return bits & sign_bit(type) ? -value : value;
}

bool parse_scalar(const ScalarType *type, const char *text, uint64_t *bits)
{
    bool hexadecimal = after(text, "0x") && !strchr(text, 'p');
    char *end;
    if (type->kind == KIND_FLOAT && !hexadecimal) {
        *bits = encode_float(type, strtod(text, &end));
        return end != text && !*end;
    }
    errno = 0;
    uint64_t number = strtoull(text, &end, hexadecimal ? 16 : 10);
    *bits = number & all_bits(type);
    bool fits = *text == '-' ? -number <= sign_bit(type) : number <= all_bits(type);
    return end != text && !*end && errno == 0 && fits;
}

static int64_t sign_extend(const ScalarType *type, uint64_t bits)
{
    return (int64_t)((bits ^ sign_bit(type)) - sign_bit(type));
}

double scalar_value(const ScalarType *type, uint64_t bits)
{
    if (type->kind == KIND_FLOAT)
        return decode_float(type, bits);
    return type->kind == KIND_SIGNED ? (double)sign_extend(type, bits) : (double)bits;
}

const char *format_scalar(const ScalarType *type, uint64_t bits)
{
    if (type->kind == KIND_FLOAT)
        return arena_format(arena, "%.*g", type->size == 8 ? 17 : 9, decode_float(type, bits));
    if (type->kind == KIND_SIGNED)
        return arena_format(arena, "%" PRId64, sign_extend(type, bits));
    return arena_format(arena, bits > 0xffff ? "%#" PRIx64 : "%" PRIu64, bits);
}
