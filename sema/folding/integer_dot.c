/* The dot products of SPV_KHR_integer_dot_product. */
#include "sema/folding/folders.h"

/* A scalar operand packs four bytes. */
static uint64_t extended_component(const Constant *operand, uint32_t index, bool is_signed)
{
    bool is_packed = operand->type->kind == TYPE_SCALAR;
    uint64_t bits = is_packed ? operand->bits[0] >> 8 * index & 0xff : operand->bits[index];
    return is_signed ? (uint64_t)sign_extend(is_packed ? SCALAR_INT8 : operand->type->scalar, bits) : bits;
}

static uint64_t add_saturating(Scalar scalar, uint64_t a, uint64_t b, bool is_signed)
{
    uint64_t sum = wrap_to_width(scalar, a + b), largest = wrap_to_width(scalar, UINT64_MAX) >> is_signed;
    if (!is_signed)
        return sum < a ? largest : sum;
    bool is_negative = a > largest, overflows = is_negative == (b > largest) && is_negative != (sum > largest);
    return overflows ? largest + is_negative : sum;
}

bool fold_integer_dot(const Folding *folding)
{
    Operation operation = folding->operation;
    if (operation < SpvOpSDot || operation > SpvOpSUDotAccSat)
        return false;
    const Constant *left = folding->operands[0], *right = folding->operands[1];
    bool is_left_signed = operation != SpvOpUDot && operation != SpvOpUDotAccSat;
    bool is_right_signed = operation == SpvOpSDot || operation == SpvOpSDotAccSat;
    Scalar scalar = folding->result->type->scalar;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < (left->type->kind == TYPE_SCALAR ? 4 : left->type->scalar_count); i++)
        sum += extended_component(left, i, is_left_signed) * extended_component(right, i, is_right_signed);
    sum = wrap_to_width(scalar, sum);
    folding->result->bits[0] =
        operation >= SpvOpSDotAccSat ? add_saturating(scalar, sum, folding->operands[2]->bits[0], is_left_signed) : sum;
    return true;
}
