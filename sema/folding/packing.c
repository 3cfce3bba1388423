/* Bit casts and the packing functions (GLSL 4.60, 8.4). Earlier components take the lower bits. */
#include <math.h>

#include "sema/folding/folders.h"

typedef struct {
    Operation pack, unpack;
    Scalar field; /* an integer field holds a normalized value */
} PackedFormat;

static const PackedFormat formats[] = {
    {STANDARD(PackSnorm4x8), STANDARD(UnpackSnorm4x8), SCALAR_INT8},
    {STANDARD(PackUnorm4x8), STANDARD(UnpackUnorm4x8), SCALAR_UINT8},
    {STANDARD(PackSnorm2x16), STANDARD(UnpackSnorm2x16), SCALAR_INT16},
    {STANDARD(PackUnorm2x16), STANDARD(UnpackUnorm2x16), SCALAR_UINT16},
    {STANDARD(PackHalf2x16), STANDARD(UnpackHalf2x16), SCALAR_FLOAT16},
};

static bool is_signed(Scalar field)
{
    return scalar_category(field) == CATEGORY_SIGNED;
}

/* The integer that stands for 1.0 in a normalized field. */
static double largest_value(Scalar field)
{
    return (double)(wrap_to_width(field, UINT64_MAX) >> is_signed(field));
}

static uint64_t pack_field(Scalar field, double value)
{
    if (is_float(field))
        return encode_float(field, value);
    double clamped = fmin(fmax(value, is_signed(field) ? -1 : 0), 1);
    return wrap_to_width(field, (uint64_t)(int64_t)nearbyintf((float)(clamped * largest_value(field))));
}

static double unpack_field(Scalar field, uint64_t bits)
{
    double value = decode_float(SCALAR_DOUBLE, convert_bits(field, SCALAR_DOUBLE, wrap_to_width(field, bits)));
    return is_float(field) ? value : fmax(value / largest_value(field), -1);
}

static void cast_bits(Constant *result, const Constant *operand)
{
    uint32_t from = scalar_width(operand->type->scalar), to = scalar_width(result->type->scalar);
    for (uint32_t bit = 0; bit < to * result->type->scalar_count; bit++)
        result->bits[bit / to] |= (operand->bits[bit / from] >> bit % from & 1) << bit % to;
}

bool fold_packing(const Folding *folding)
{
    Operation operation = folding->operation;
    const Constant *operand = folding->operands[0];
    Constant *result = folding->result;
    if (operation == SpvOpBitcast || operation == STANDARD(PackDouble2x32) || operation == STANDARD(UnpackDouble2x32)) {
        cast_bits(result, operand);
        return true;
    }
    for (const PackedFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (operation != format->pack && operation != format->unpack)
            continue;
        for (uint32_t i = 0, shift = 0; shift < 32; i++, shift += scalar_width(format->field))
            if (operation == format->pack)
                result->bits[0] |= pack_field(format->field, constant_real(operand, i)) << shift;
            else
                result->bits[i] = encode_float(SCALAR_FLOAT, unpack_field(format->field, operand->bits[0] >> shift));
        return true;
    }
    return false;
}
