/* Identities of arithmetic and logic. Each holds for every value, NaN, infinity and negative zero among them, so none
 * needs to know what is 'precise': x * 0.0 and x + 0.0 are left alone, and floats are never reassociated. */
#include "spvgen/ir/simplify.h"

typedef enum COMPACT { NOTHING, ZERO, NEGATIVE_ZERO, ONE, ALL_ONES } Special;

typedef struct {
    Special neutral;   /* x op neutral is x */
    Special absorbing; /* x op absorbing is absorbing */
    bool commutes, associates;
    uint8_t opposite; /* the comparison that holds exactly when this one does not */
    bool keeps_zero;  /* 0 op x is 0, wherever it is defined */
} Laws;

static const Laws laws[SpvOpBitwiseAnd + 1] = {
    [SpvOpIAdd] = {ZERO, NOTHING, true, true},
    [SpvOpISub] = {ZERO},
    [SpvOpIMul] = {ONE, ZERO, true, true},
    [SpvOpUDiv] = {ONE, .keeps_zero = true},
    [SpvOpSDiv] = {ONE, .keeps_zero = true},
    [SpvOpUMod].keeps_zero = true,
    [SpvOpSMod].keeps_zero = true,
    [SpvOpFAdd] = {NEGATIVE_ZERO, NOTHING, true},
    [SpvOpFSub] = {ZERO},
    [SpvOpFMul] = {ONE, NOTHING, true},
    [SpvOpFDiv] = {ONE},
    [SpvOpVectorTimesScalar] = {ONE},
    [SpvOpMatrixTimesScalar] = {ONE},
    [SpvOpLogicalOr] = {ZERO, ONE, true},
    [SpvOpLogicalAnd] = {ONE, ZERO, true},
    [SpvOpLogicalEqual] = {ONE, NOTHING, true, false, SpvOpLogicalNotEqual},
    [SpvOpLogicalNotEqual] = {ZERO, NOTHING, true, false, SpvOpLogicalEqual},
    [SpvOpShiftRightLogical] = {ZERO, .keeps_zero = true},
    [SpvOpShiftRightArithmetic] = {ZERO, .keeps_zero = true},
    [SpvOpShiftLeftLogical] = {ZERO, .keeps_zero = true},
    [SpvOpBitwiseOr] = {ZERO, ALL_ONES, true, true},
    [SpvOpBitwiseXor] = {ZERO, NOTHING, true, true},
    [SpvOpBitwiseAnd] = {ALL_ONES, ZERO, true, true},
    [SpvOpIEqual].opposite = SpvOpINotEqual,
    [SpvOpINotEqual].opposite = SpvOpIEqual,
    [SpvOpUGreaterThan].opposite = SpvOpULessThanEqual,
    [SpvOpSGreaterThan].opposite = SpvOpSLessThanEqual,
    [SpvOpUGreaterThanEqual].opposite = SpvOpULessThan,
    [SpvOpSGreaterThanEqual].opposite = SpvOpSLessThan,
    [SpvOpULessThan].opposite = SpvOpUGreaterThanEqual,
    [SpvOpSLessThan].opposite = SpvOpSGreaterThanEqual,
    [SpvOpULessThanEqual].opposite = SpvOpUGreaterThan,
    [SpvOpSLessThanEqual].opposite = SpvOpSGreaterThan,
};

static uint64_t special_bits(Scalar scalar, Special special)
{
    if (special == ALL_ONES)
        return wrap_to_width(scalar, UINT64_MAX);
    if (special == ZERO || !is_float(scalar))
        return special == ONE;
    return encode_float(scalar, special == ONE ? 1.0 : -0.0);
}

/* Whether every component of the value is that constant. */
static bool is_special(const Module *module, Id value, Special special)
{
    const Constant *constant = special ? constant_of(module, value) : NULL;
    for (uint32_t i = 0; constant && i < constant->type->scalar_count; i++)
        if (constant->bits[i] != special_bits(constant->type->scalar, special))
            return false;
    return constant;
}

/* Returns the value if it has this type, else 0. An integer instruction may also change signedness, as in a uint OpIAdd
 * of an int and 0, and its operand then cannot replace it. */
static Id if_typed(const Module *module, Id value, Id type)
{
    return type_of(module, value) == type ? value : 0;
}

/* (x op a) op b is x op (a op b) for integer constants a and b. */
static Id gather_constants(Builder *builder, const Request *request, Id left, Id right)
{
    const Module *module = builder->module;
    const Instruction *inner = definition(module, left);
    if (inner->opcode != request->opcode || inner->type != request->type)
        return 0;
    for (uint32_t i = 0; i < 2; i++)
        if (constant_of(module, inner->operands[i]) && if_typed(module, inner->operands[i], type_of(module, right)))
            return EMIT(builder, request->opcode, request->type, inner->operands[1 - i],
                        EMIT(builder, request->opcode, request->type, inner->operands[i], right));
    return 0;
}

static Id simplify_binary(Builder *builder, const Request *request, const Laws *law)
{
    const Module *module = builder->module;
    Id left = request->operands[0], right = request->operands[1];
    if (law->commutes && constant_of(module, left)) {
        left = right;
        right = request->operands[0];
    }
    if (law->keeps_zero && !constant_of(module, right) && is_special(module, left, ZERO))
        return if_typed(module, left, request->type);
    if (!constant_of(module, right) || constant_of(module, left))
        return 0;
    if (is_special(module, right, law->neutral))
        return if_typed(module, left, request->type);
    if (is_special(module, right, law->absorbing))
        return if_typed(module, right, request->type);
    return law->associates ? gather_constants(builder, request, left, right) : 0;
}

/* An operation that undoes itself: -(-x) is x. */
static Id simplify_involution(Builder *builder, const Request *request)
{
    const Instruction *inner = definition(builder->module, request->operands[0]);
    return inner->opcode == request->opcode ? if_typed(builder->module, inner->operands[0], request->type) : 0;
}

static Id simplify_not(Builder *builder, const Request *request)
{
    const Instruction *inner = definition(builder->module, request->operands[0]);
    if (inner->opcode < COUNT_OF(laws) && laws[inner->opcode].opposite)
        return emit(builder, laws[inner->opcode].opposite, request->type, inner->operands, 2);
    return simplify_involution(builder, request);
}

static Id simplify_select(const Module *module, const Request *request)
{
    Id condition = request->operands[0], first = request->operands[1], second = request->operands[2];
    if (first == second || is_special(module, condition, ONE))
        return first;
    if (is_special(module, condition, ZERO))
        return second;
    return is_special(module, first, ONE) && is_special(module, second, ZERO)
               ? if_typed(module, condition, request->type)
               : 0;
}

static Id simplify_dynamic_component(Builder *builder, const Request *request)
{
    Id vector = request->operands[0];
    const Constant *index = constant_of(builder->module, request->operands[1]);
    if (!index || index->bits[0] >= source_type_of(builder->module, vector)->rows)
        return 0;
    return emit_extract(builder, vector, (uint32_t)index->bits[0]);
}

Id simplify_algebra(Builder *builder, const Request *request)
{
    switch (request->opcode) {
    case SpvOpSelect:
        return simplify_select(builder->module, request);
    case SpvOpVectorExtractDynamic:
        return simplify_dynamic_component(builder, request);
    case SpvOpLogicalNot:
        return simplify_not(builder, request);
    case SpvOpSNegate:
    case SpvOpFNegate:
    case SpvOpNot:
    case SpvOpBitcast:
    case SpvOpTranspose:
        return simplify_involution(builder, request);
    default:
        return request->opcode < COUNT_OF(laws) && (laws[request->opcode].neutral || laws[request->opcode].keeps_zero)
                   ? simplify_binary(builder, request, &laws[request->opcode])
                   : 0;
    }
}
