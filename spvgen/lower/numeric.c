/* The built-in functions on numbers that a row's steps cannot express. */
#include "spvgen/lower/numeric.h"

#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include "spvgen/lower/builtin.h"

static Operation ignoring_nan(Operation operation)
{
    return operation == STANDARD(FMin)     ? STANDARD(NMin)
           : operation == STANDARD(FMax)   ? STANDARD(NMax)
           : operation == STANDARD(FClamp) ? STANDARD(NClamp)
                                           : operation;
}

/* SPIR-V has no componentwise arithmetic on matrices. */
static Id multiply_columns(Builder *builder, Id type, const Id *matrices)
{
    Id columns[4];
    uint32_t count = definition(builder->module, type)->source_type->columns;
    for (uint32_t i = 0; i < count; i++) {
        Id left = emit_extract(builder, matrices[0], i), right = emit_extract(builder, matrices[1], i);
        columns[i] = EMIT(builder, SpvOpFMul, type_of(builder->module, left), left, right);
    }
    return emit(builder, SpvOpCompositeConstruct, type, columns, count);
}

Id emit_builtin_operation(Emitter *emitter, Operation operation, Id type, const Id *operands, uint32_t count)
{
    if (operation == SpvOpFMul && definition(emitter->module, type)->opcode == SpvOpTypeMatrix)
        return multiply_columns(emitter->builder, type, operands);
    return emit_operation(emitter->builder, emitter->context->options.nan_clamp ? ignoring_nan(operation) : operation,
                          type, operands, count);
}

Id emit_debug_printf(Emitter *emitter, const BuiltinStep *step)
{
    uint32_t count = step->call->operand_count;
    Id *operands = arena_reserve(emitter->arena, (2 + count) * sizeof(Id));
    operands[0] = import_set(emitter->module, "NonSemantic.DebugPrintf");
    operands[1] = NonSemanticDebugPrintfDebugPrintf;
    memcpy(operands + 2, step->arguments, count * sizeof(Id));
    return emit_with_effect(emitter->builder, EFFECT_ACTS, SpvOpExtInst, type_id(emitter, VOID_TYPE), operands,
                            2 + count);
}
