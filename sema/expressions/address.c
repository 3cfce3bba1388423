#include "sema/expressions/address.h"

#include "sema/analyzer/nodes.h"
#include "sema/folding/fold.h"
#include "sema/program/memory_layout.h"

enum { DEEPEST_CONSTANT_ADDRESS = 32 };

static bool find_address(Sema *sema, const Expression *expression, uint32_t depth, uint64_t *address)
{
    Expression *const *operands = expression->operands;
    if (expression->type->kind != TYPE_REFERENCE) {
        if (expression->constness == CONSTNESS_CONSTANT)
            *address =
                fold_operation(sema->arena, SpvOpBitcast, SCALAR_TYPE(UINT64), &expression->constant, 1)->bits[0];
        return expression->constness == CONSTNESS_CONSTANT;
    }
    if (depth++ > DEEPEST_CONSTANT_ADDRESS)
        return false;
    if (expression->kind == EXPRESSION_CONVERT)
        return find_address(sema, operands[0], depth, address);
    uint64_t values[2];
    uint32_t first = expression->kind == EXPRESSION_CONDITIONAL;
    if ((first ? operands[0]->constness != CONSTNESS_CONSTANT : expression->kind != EXPRESSION_BINARY) ||
        !find_address(sema, operands[first], depth, &values[0]) ||
        !find_address(sema, operands[first + 1], depth, &values[1]))
        return false;
    if (first) {
        *address = values[!operands[0]->constant->bits[0]];
        return true;
    }
    values[operands[0]->type->kind == TYPE_REFERENCE] *= reference_stride(sema->arena, expression->type);
    *address = expression->operation == TOKEN_PLUS ? values[0] + values[1] : values[0] - values[1];
    return true;
}

static bool is_address(const Type *type)
{
    return type == SCALAR_TYPE(UINT64) || type == vector_type(SCALAR_UINT, 2);
}

Expression *convert_address(Sema *sema, Expression *value, const Type *to, Range range)
{
    const Type *from = value->type;
    bool has_reference = from->kind == TYPE_REFERENCE || to->kind == TYPE_REFERENCE;
    if (has_reference ? from->kind != to->kind && !is_address(from) && !is_address(to)
                      : to->opcode != SpvOpTypeAccelerationStructureKHR || !is_address(from))
        return NULL;
    if (has_reference && (from->kind == TYPE_VECTOR || to->kind == TYPE_VECTOR))
        require_available(sema->context, FEATURE_reference_from_uvec2, range, "converting '%s' to '%s'",
                          TYPE_NAME(from), TYPE_NAME(to));
    uint64_t address;
    if (!is_address(to) || !find_address(sema, value, 0, &address))
        return NEW_EXPRESSION(EXPRESSION_CONVERT, to, range, value);
    const Constant *constant = scalar_constant(sema->arena, SCALAR_UINT64, address);
    return literal_expression(sema->arena, fold_operation(sema->arena, SpvOpBitcast, to, &constant, 1), range);
}

const Constant *fold_reference_distance(Sema *sema, const Expression *left, const Expression *right)
{
    uint64_t first, second;
    if (!find_address(sema, left, 0, &first) || !find_address(sema, right, 0, &second))
        return NULL;
    return scalar_constant(sema->arena, SCALAR_INT64,
                           (uint64_t)((int64_t)(first - second) / (int64_t)reference_stride(sema->arena, left->type)));
}
