/* The functions of GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix2. The invocations of a matrix's scope run
 * them together, so none is shared with an equal one. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/memory_access.h"

/* The position of `buf` in every load and store. */
enum { ARRAY_ARGUMENT = 1 };

typedef struct {
    uint32_t words[12], count;
} Operands;

static void add_operand(Operands *operands, uint32_t word)
{
    operands->words[operands->count++] = word;
}

/* buf[element] */
static Place first_element(Emitter *emitter, const BuiltinStep *step)
{
    Place place = step->places[ARRAY_ARGUMENT];
    if (place.alignment) {
        uint64_t combined = place.alignment | measure_type(emitter->arena, place.type, place.rule).stride;
        place.alignment = (uint32_t)(combined & -combined);
    }
    PUSH(emitter->arena, &place.indices, argument_named(step, "element"));
    place.stored_type = part_type_id(emitter->module, place.stored_type, 0);
    place.type = place.type->element;
    return place;
}

static Id access_matrix(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = first_element(emitter, step);
    Id layout = argument_named(step, "matrixLayout");
    Operands operands = {{place_pointer(emitter, &place)}, 1};
    if (access == ACCESS_WRITE)
        add_operand(&operands, argument_named(step, "m"));
    add_operand(&operands, layout);
    add_operand(&operands, argument_named(step, "stride"));
    operands.count += memory_operands(emitter, &place, access, operands.words + operands.count);
    const Constant *known = constant_of(emitter->module, layout);
    if (known && known->bits[0] >= SpvCooperativeMatrixLayoutRowBlockedInterleavedARM)
        need_capability(emitter->module, 0, SpvCapabilityCooperativeMatrixLayoutsARM);
    return emit(emitter->builder,
                access == ACCESS_WRITE ? SpvOpCooperativeMatrixStoreKHR : SpvOpCooperativeMatrixLoadKHR,
                access == ACCESS_WRITE ? 0 : type_id(emitter, step->type), operands.words, operands.count);
}

Id emit_load_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return access_matrix(emitter, step, ACCESS_READ);
}

Id emit_store_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return access_matrix(emitter, step, ACCESS_WRITE);
}

Id emit_multiply_matrices(Emitter *emitter, const BuiltinStep *step)
{
    static const uint32_t signed_masks[] = {SpvCooperativeMatrixOperandsMatrixASignedComponentsKHRMask,
                                            SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHRMask,
                                            SpvCooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                                                SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask};
    const Expression *call = step->call;
    uint32_t mask = call->operand_count > 3 ? (uint32_t)call->operands[3]->constant->bits[0] : 0;
    for (size_t i = 0; i < COUNT_OF(signed_masks); i++)
        if (scalar_category(call->operands[i]->type->scalar) == CATEGORY_SIGNED)
            mask |= signed_masks[i];
    const Id *matrices = step->arguments;
    return emit_with_effect(emitter->builder, EFFECT_CONVENES, SpvOpCooperativeMatrixMulAddKHR,
                            type_id(emitter, step->type), (uint32_t[]){matrices[0], matrices[1], matrices[2], mask},
                            mask ? 4 : 3);
}

/* The function that an argument names, or 0 if the call has no such argument. All its parameters are values. */
static Id callback_id(Emitter *emitter, const BuiltinStep *step, const char *name)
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
    Place place = first_element(emitter, step);
    Id view = argument_named(step, "view"), decoder = callback_id(emitter, step, "decodeFunc");
    Operands operands = {{place_pointer(emitter, &place), argument_named(step, "m"), argument_named(step, "tensor")},
                         3};
    uint32_t count = memory_operands(emitter, &place, access, operands.words + operands.count);
    operands.count += count ? count : 1; /* here the mask is needed even if it is empty */
    add_operand(&operands, (view ? SpvTensorAddressingOperandsTensorViewMask : 0) |
                               (decoder ? SpvTensorAddressingOperandsDecodeFuncMask : 0));
    if (view)
        add_operand(&operands, view);
    if (decoder)
        add_operand(&operands, decoder);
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
    Id combiner = callback_id(emitter, step, "combineOp");
    uint32_t mask = (uint32_t)step->call->operands[find_argument(step->call, "reduceMask")]->constant->bits[0];
    return emit_with_effect(emitter->builder, EFFECT_ACTS, SpvOpCooperativeMatrixReduceNV, type_id(emitter, step->type),
                            OPERANDS(argument_named(step, "m"), mask, combiner));
}

/* The instruction's operands are the call's arguments after the result. */
Id emit_map_matrix(Emitter *emitter, const BuiltinStep *step)
{
    step->arguments[find_argument(step->call, "elemOp")] = callback_id(emitter, step, "elemOp");
    return emit(emitter->builder, SpvOpCooperativeMatrixPerElementOpNV, type_id(emitter, step->type),
                step->arguments + 1, step->call->operand_count - 1);
}

Id emit_transpose_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return emit_with_effect(emitter->builder, EFFECT_CONVENES, SpvOpCooperativeMatrixTransposeNV,
                            type_id(emitter, step->type), OPERANDS(argument_named(step, "m")));
}
