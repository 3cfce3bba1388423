#include "sema/program/operation.h"

/* For float, signed, unsigned and bool operands. */
static const uint16_t binary_opcodes[TOKEN_KIND_COUNT][CATEGORY_COUNT] = {
    [TOKEN_PLUS] = {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd},
    [TOKEN_MINUS] = {SpvOpFSub, SpvOpISub, SpvOpISub},
    [TOKEN_STAR] = {SpvOpFMul, SpvOpIMul, SpvOpIMul},
    [TOKEN_SLASH] = {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv},
    [TOKEN_PERCENT] = {SpvOpNop, SpvOpSMod, SpvOpUMod},
    [TOKEN_SHIFT_LEFT] = {SpvOpNop, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
    [TOKEN_SHIFT_RIGHT] = {SpvOpNop, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical},
    [TOKEN_AMPERSAND] = {SpvOpNop, SpvOpBitwiseAnd, SpvOpBitwiseAnd},
    [TOKEN_CARET] = {SpvOpNop, SpvOpBitwiseXor, SpvOpBitwiseXor},
    [TOKEN_BAR] = {SpvOpNop, SpvOpBitwiseOr, SpvOpBitwiseOr},
    [TOKEN_LESS] = {SpvOpFOrdLessThan, SpvOpSLessThan, SpvOpULessThan},
    [TOKEN_GREATER] = {SpvOpFOrdGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThan},
    [TOKEN_LESS_EQUAL] = {SpvOpFOrdLessThanEqual, SpvOpSLessThanEqual, SpvOpULessThanEqual},
    [TOKEN_GREATER_EQUAL] = {SpvOpFOrdGreaterThanEqual, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual},
    [TOKEN_EQUAL] = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    [TOKEN_NOT_EQUAL] = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    [TOKEN_LOGICAL_AND] = {[CATEGORY_BOOL] = SpvOpLogicalAnd},
    [TOKEN_LOGICAL_OR] = {[CATEGORY_BOOL] = SpvOpLogicalOr},
    [TOKEN_LOGICAL_XOR] = {[CATEGORY_BOOL] = SpvOpLogicalNotEqual},
};

static const uint16_t unary_opcodes[TOKEN_KIND_COUNT][CATEGORY_COUNT] = {
    [TOKEN_MINUS] = {SpvOpFNegate, SpvOpSNegate, SpvOpSNegate},
    [TOKEN_TILDE] = {SpvOpNop, SpvOpNot, SpvOpNot},
    [TOKEN_BANG] = {[CATEGORY_BOOL] = SpvOpLogicalNot},
};

/* bfloat16_t and the floats of 8 bits or fewer have no operators: they are only stored, converted and passed. */
static bool has_operators(Scalar scalar)
{
    return !is_float(scalar) || scalar >= SCALAR_FLOAT16;
}

SpvOp unary_opcode(TokenKind operation, Scalar scalar)
{
    return has_operators(scalar) ? unary_opcodes[operation][scalar_category(scalar)] : SpvOpNop;
}

SpvOp componentwise_opcode(TokenKind operation, Scalar scalar)
{
    return has_operators(scalar) ? binary_opcodes[operation][scalar_category(scalar)] : SpvOpNop;
}

SpvOp binary_opcode(TokenKind operation, const Type *left, const Type *right)
{
    SpvOp opcode = componentwise_opcode(operation, left->scalar);
    if (operation != TOKEN_STAR || !opcode)
        return opcode;
    if ((left->kind == TYPE_SCALAR) != (right->kind == TYPE_SCALAR)) {
        const Type *scaled = left->kind == TYPE_SCALAR ? right : left;
        if (scaled->kind != TYPE_VECTOR && !is_vector_container(scaled))
            return SpvOpMatrixTimesScalar;
        return opcode == SpvOpFMul ? SpvOpVectorTimesScalar : opcode;
    }
    if (left->kind == TYPE_MATRIX)
        return right->kind == TYPE_MATRIX ? SpvOpMatrixTimesMatrix : SpvOpMatrixTimesVector;
    return right->kind == TYPE_MATRIX ? SpvOpVectorTimesMatrix : opcode;
}
