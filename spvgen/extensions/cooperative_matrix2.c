/* GL_NV_cooperative_matrix2. As with the functions that it builds on, no call is shared with an equal one. */
#include "spvgen/extensions/cooperative_matrix.h"
#include "spvgen/lower/function.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

/* The function that an argument names, or 0 if the call has no such argument. All its parameters are values. */
static Id callback_id(Emitter *emitter, const BuiltinStep *step, ArgumentName name)
{
    int index = find_argument(step->call, name);
    if (index < 0)
        return 0;
    const Function *function = step->call->operands[index]->function;
    Id *arguments = arena_reserve(emitter->arena, function->parameter_count * sizeof(Id));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = undefined_id(emitter->module, type_id(emitter, function->locals.items[i]->type));
    return function_id(emitter, function, arguments);
}

static Id access_tensor(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = first_element(emitter, step, MATRIX_ALIGNMENT); /* issue 1 of the extension */
    Id view = argument_named(step, ARGUMENT_view), decoder = callback_id(emitter, step, ARGUMENT_decodeFunc);
    Id vector_decoder = callback_id(emitter, step, ARGUMENT_decodeVectorFunc);
    OperandList operands = {
        {place_pointer(emitter, &place), argument_named(step, ARGUMENT_m), argument_named(step, ARGUMENT_tensor)}, 3};
    uint32_t count = memory_operands(emitter, &place, access, operands.words + operands.count);
    operands.count += count ? count : 1; /* here the mask is needed even if it is empty */
    append_operand(&operands, (view ? SpvTensorAddressingOperandsTensorViewMask : 0) |
                                  (decoder ? SpvTensorAddressingOperandsDecodeFuncMask : 0) |
                                  (vector_decoder ? SpvTensorAddressingOperandsDecodeVectorFuncMask : 0));
    if (view)
        append_operand(&operands, view);
    if (decoder)
        append_operand(&operands, decoder);
    if (vector_decoder)
        append_operand(&operands, vector_decoder);
    return emit(emitter->builder,
                access == ACCESS_WRITE ? SpvOpCooperativeMatrixStoreTensorNV : SpvOpCooperativeMatrixLoadTensorNV,
                access == ACCESS_WRITE ? 0 : type_id(emitter, step->type), operands.words, operands.count);
}

Id emit_load_tensor(Emitter *emitter, const BuiltinStep *step)
{
    return access_tensor(emitter, step, ACCESS_READ);
}

Id emit_store_tensor(Emitter *emitter, const BuiltinStep *step)
{
    return access_tensor(emitter, step, ACCESS_WRITE);
}

Id emit_reduce_matrix(Emitter *emitter, const BuiltinStep *step)
{
    Id combiner = callback_id(emitter, step, ARGUMENT_combineOp);
    uint32_t mask = (uint32_t)step->call->operands[find_argument(step->call, ARGUMENT_reduceMask)]->constant->bits[0];
    return emit_with_effect(emitter->builder, EFFECT_ACTS, SpvOpCooperativeMatrixReduceNV, type_id(emitter, step->type),
                            OPERANDS(argument_named(step, ARGUMENT_m), mask, combiner));
}

/* The instruction's operands are the call's arguments after the result. */
Id emit_map_matrix(Emitter *emitter, const BuiltinStep *step)
{
    step->arguments[find_argument(step->call, ARGUMENT_elemOp)] = callback_id(emitter, step, ARGUMENT_elemOp);
    return emit(emitter->builder, SpvOpCooperativeMatrixPerElementOpNV, type_id(emitter, step->type),
                step->arguments + 1, step->call->operand_count - 1);
}

Id emit_transpose_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return emit_with_effect(emitter->builder, EFFECT_CONVERGENT, SpvOpCooperativeMatrixTransposeNV,
                            type_id(emitter, step->type), OPERANDS(argument_named(step, ARGUMENT_m)));
}
