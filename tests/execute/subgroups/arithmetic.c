/* The seven operators of reductions and scans, on the bits of one component. */
#include <math.h>

#include "tests/execute/subgroups/model.h"

bool can_combine(const Type *type, Operator how)
{
    return how < AND ? !type->is_bool : find_scalar_type(type->stored_as)->kind != KIND_FLOAT;
}

/* Flipping this bit turns the order of signed numbers into that of unsigned ones. */
static uint64_t order_bias(const ScalarType *scalar)
{
    return scalar->kind == KIND_SIGNED ? sign_bit(scalar) : 0;
}

uint64_t identity(const Type *type, Operator how)
{
    const ScalarType *scalar = find_scalar_type(type->stored_as);
    if (scalar->kind == KIND_FLOAT)
        return encode_float(scalar, (double[]){[ADD] = 0, [MUL] = 1, [MIN] = INFINITY, [MAX] = -INFINITY}[how]);
    uint64_t ones = type->is_bool ? 1 : all_bits(scalar), bias = order_bias(scalar);
    return (uint64_t[]){
        [ADD] = 0, [MUL] = 1, [MIN] = ones ^ bias, [MAX] = bias, [AND] = ones, [OR] = 0, [XOR] = 0}[how];
}

uint64_t combine(const Type *type, Operator how, uint64_t left, uint64_t right)
{
    const ScalarType *scalar = find_scalar_type(type->stored_as);
    if (scalar->kind == KIND_FLOAT) {
        double a = scalar_value(scalar, left), b = scalar_value(scalar, right);
        return encode_float(scalar,
                            (double[]){[ADD] = a + b, [MUL] = a * b, [MIN] = fmin(a, b), [MAX] = fmax(a, b)}[how]);
    }
    bool is_less = (left ^ order_bias(scalar)) < (right ^ order_bias(scalar));
    uint64_t results[] = {[ADD] = left + right,
                          [MUL] = left * right,
                          [MIN] = is_less ? left : right,
                          [MAX] = is_less ? right : left,
                          [AND] = left & right,
                          [OR] = left | right,
                          [XOR] = left ^ right};
    return results[how] & all_bits(scalar);
}
