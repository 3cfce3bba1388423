#include "spvgen/lower/operator.h"

#include "sema/program/operation.h"
#include "spvgen/analysis/speculation.h"
#include "spvgen/lower/aggregate.h"
#include "spvgen/lower/constructor.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/selection.h"
#include "spvgen/lower/type.h"

/* SPIR-V has no componentwise arithmetic on matrices. `second` is 0 for a unary opcode. */
static Id emit_componentwise(Emitter *emitter, SpvOp opcode, const Type *type, Id first, Id second)
{
    Builder *builder = emitter->builder;
    if (type->kind != TYPE_MATRIX) {
        Id operands[2] = {emit_repeated(emitter, first, type), 0};
        operands[1] = second ? emit_repeated(emitter, second, type) : 0;
        return emit(builder, opcode, type_id(emitter, type), operands, second ? 2 : 1);
    }
    Id columns[4];
    for (uint32_t i = 0; i < type->columns; i++) {
        Id operands[2] = {first, second};
        for (uint32_t j = 0; j < 2 && operands[j]; j++)
            if (source_type_of(emitter->module, operands[j])->kind == TYPE_MATRIX)
                operands[j] = emit_extract(builder, operands[j], i);
        columns[i] = emit_componentwise(emitter, opcode, part_type(type, 0), operands[0], operands[1]);
    }
    return emit(builder, SpvOpCompositeConstruct, type_id(emitter, type), columns, type->columns);
}

/* GL_EXT_buffer_reference2: in 64-bit integers, scaled by the size of the block. */
static Id emit_reference_arithmetic(Emitter *emitter, TokenKind operation, const Type *result,
                                    const Type *const types[2], Id values[2])
{
    Builder *builder = emitter->builder;
    const Type *reference = types[types[0]->kind != TYPE_REFERENCE];
    Id wide = type_id(emitter, SCALAR_TYPE(INT64)), address = type_id(emitter, SCALAR_TYPE(UINT64));
    Id stride = scalar_constant_id(emitter->module, SCALAR_INT64, reference_stride(emitter->arena, reference));
    for (int i = 0; i < 2; i++)
        values[i] = types[i] == reference ? EMIT(builder, SpvOpConvertPtrToU, address, values[i])
                                          : EMIT(builder, SpvOpIMul, wide, values[i], stride);
    Id sum =
        emit(builder, operation == TOKEN_PLUS ? SpvOpIAdd : SpvOpISub, result == reference ? address : wide, values, 2);
    return result == reference ? EMIT(builder, SpvOpConvertUToPtr, type_id(emitter, result), sum)
                               : EMIT(builder, SpvOpSDiv, wide, sum, stride);
}

static Id emit_binary(Emitter *emitter, const Expression *expression, Id left, Id right)
{
    TokenKind operation = expression->operation;
    const Type *const types[2] = {expression->operands[0]->type, expression->operands[1]->type};
    if (operation == TOKEN_EQUAL || operation == TOKEN_NOT_EQUAL)
        return emit_equality(emitter, operation, types[0], left, right);
    if (types[0]->kind == TYPE_REFERENCE || types[1]->kind == TYPE_REFERENCE)
        return emit_reference_arithmetic(emitter, operation, expression->type, types, (Id[]){left, right});
    SpvOp opcode = binary_opcode(operation, types[0], types[1]);
    if (opcode == componentwise_opcode(operation, types[0]->scalar))
        return emit_componentwise(emitter, opcode, expression->type, left, right);
    bool swaps = types[0]->kind == TYPE_SCALAR;
    return EMIT(emitter->builder, opcode, type_id(emitter, expression->type), swaps ? right : left,
                swaps ? left : right);
}

Id lower_unary(Emitter *emitter, const Expression *expression)
{
    Id operand = lower_value(emitter, expression->operands[0]);
    if (expression->operation == TOKEN_PLUS)
        return operand;
    return emit_componentwise(emitter, unary_opcode(expression->operation, expression->type->scalar), expression->type,
                              operand, 0);
}

static Id lower_logical(Emitter *emitter, const Expression *expression, Id left)
{
    const Expression *right = expression->operands[1];
    bool is_and = expression->operation == TOKEN_LOGICAL_AND;
    Id type = type_of(emitter->module, left);
    const Constant *known = known_condition(emitter, left);
    if (known)
        return known->bits[0] == is_and ? lower_value(emitter, right) : left;
    if (is_cheap(right) || !emitter->builder->block)
        return emit_binary(emitter, expression, left, lower_value(emitter, right));

    SlotIndex result = new_slot(&emitter->ssa, type);
    write_slot(&emitter->ssa, result, scalar_constant_id(emitter->module, SCALAR_BOOL, !is_and));
    Selection selection;
    begin_selection(emitter, &selection, is_and ? left : EMIT(emitter->builder, SpvOpLogicalNot, type, left), false, 0);
    write_slot(&emitter->ssa, result, lower_value(emitter, right));
    end_selection(emitter, &selection);
    return read_slot(&emitter->ssa, result);
}

/* A chain such as a + b + c is a left-deep tree as deep as it is long, so it is walked in a loop, not by recursion. */
static bool is_chain_link(const Expression *expression)
{
    return expression->constness != CONSTNESS_CONSTANT &&
           (expression->kind == EXPRESSION_BINARY || expression->kind == EXPRESSION_LOGICAL ||
            expression->kind == EXPRESSION_SEQUENCE);
}

Id lower_chain(Emitter *emitter, const Expression *expression)
{
    uint32_t base = emitter->pending_operators.count;
    for (; is_chain_link(expression); expression = expression->operands[0])
        PUSH(emitter->arena, &emitter->pending_operators, expression);
    Id value = 0;
    if (LAST(&emitter->pending_operators)->kind == EXPRESSION_SEQUENCE)
        lower_for_effect(emitter, expression);
    else
        value = lower_value(emitter, expression);
    while (emitter->pending_operators.count > base) {
        expression = emitter->pending_operators.items[--emitter->pending_operators.count];
        emitter->builder->relaxed = is_relaxed(expression->precision);
        if (expression->kind == EXPRESSION_LOGICAL) {
            value = lower_logical(emitter, expression, value);
            continue;
        }
        Id right = lower_value(emitter, expression->operands[1]);
        value = expression->kind == EXPRESSION_SEQUENCE ? right : emit_binary(emitter, expression, value, right);
    }
    return value;
}

/* GLSL 4.60, 5.8: 'a op= b' is 'a = a op b' with the l-value evaluated once. */
Id lower_assignment(Emitter *emitter, const Expression *expression)
{
    Place target;
    lower_place(emitter, expression->operands[0], &target);
    Id value = lower_value(emitter, expression->operands[1]);
    /* GLSL leaves open whether 'a += f(a)' reads 'a' before the call changes it. glslc reads it after. */
    Id old = expression->operation == TOKEN_ASSIGN ? 0 : load_place(emitter, &target);
    if (old)
        value = emit_binary(emitter, expression, old, value);
    store_place(emitter, &target, value);
    return expression->kind == EXPRESSION_POST_ASSIGN ? old : value;
}

/* Before SPIR-V 1.4 the condition has as many components as the result. */
Id emit_select(Emitter *emitter, Id condition, Id when_true, Id when_false)
{
    const Type *type = source_type_of(emitter->module, when_true);
    if (type->kind == TYPE_VECTOR &&
        (spirv_version(emitter->module) < 14 || definition(emitter->module, condition)->flags & FLAG_SPECIALIZED))
        condition = emit_splat(emitter->builder, condition, type->rows);
    return EMIT(emitter->builder, SpvOpSelect, type_of(emitter->module, when_true), condition, when_true, when_false);
}

Id lower_conditional(Emitter *emitter, const Expression *expression)
{
    const Expression *first = expression->operands[1], *second = expression->operands[2];
    const Type *type = expression->type;
    Id condition = lower_value(emitter, expression->operands[0]);
    bool has_no_variable = expression->constness || type->contains & CONTAINS_OPAQUE;
    const Constant *known =
        has_no_variable ? constant_of(emitter->module, condition) : known_condition(emitter, condition);
    if (known)
        return lower_value(emitter, known->bits[0] ? first : second);
    if ((type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && is_cheap(first) && is_cheap(second)) {
        Id when_true = lower_value(emitter, first);
        return emit_select(emitter, condition, when_true, lower_value(emitter, second));
    }
    if (!emitter->builder->block)
        return lower_value(emitter, first);

    Place result = type == VOID_TYPE ? (Place){0} : scratch_place(emitter, type);
    Selection selection;
    begin_selection(emitter, &selection, condition, true, 0);
    for (uint32_t arm = 1; arm <= 2; arm++) {
        if (arm == 2)
            begin_second_arm(emitter, &selection);
        Id value = lower_value(emitter, expression->operands[arm]);
        if (type != VOID_TYPE)
            store_place(emitter, &result, value);
    }
    end_selection(emitter, &selection);
    return type == VOID_TYPE ? 0 : load_place(emitter, &result);
}
