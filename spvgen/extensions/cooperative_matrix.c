#include "spvgen/extensions/cooperative_matrix.h"

#include "spvgen/lower/conversion.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

/* The position of `buf` in every load and store, and of the use among the type's arguments. */
enum { ARRAY_ARGUMENT = 1, USE_ARGUMENT = 4 };

/* buf[element] */
Place first_element(Emitter *emitter, const BuiltinStep *step)
{
    Place place = step->places[ARRAY_ARGUMENT];
    if (place.alignment) {
        uint64_t combined = place.alignment | measure_type(emitter->arena, place.type, place.rule).stride;
        place.alignment = (uint32_t)(combined & -combined);
    }
    PUSH(emitter->arena, &place.indices, argument_named(step, ARGUMENT_element));
    place.stored_type = part_type_id(emitter->module, place.stored_type, 0);
    place.type = place.type->element;
    return place;
}

static Id access_matrix(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = first_element(emitter, step);
    Id layout = argument_named(step, ARGUMENT_matrixLayout);
    OperandList operands = {{place_pointer(emitter, &place)}, 1};
    if (access == ACCESS_WRITE)
        append_operand(&operands, argument_named(step, ARGUMENT_m));
    append_operand(&operands, layout);
    append_operand(&operands, argument_named(step, ARGUMENT_stride));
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

static bool changes_use(const Type *from, const Type *to)
{
    return from->length > USE_ARGUMENT && from->arguments[USE_ARGUMENT].value->constant->bits[0] !=
                                              to->arguments[USE_ARGUMENT].value->constant->bits[0];
}

/* SPV_NV_cooperative_matrix2 lets a conversion also change a matrix's use, which its invocations do together. */
static void note_use_change(Emitter *emitter, Id result, const Type *from, const Type *to)
{
    if (changes_use(from, to))
        need_capability(emitter->module, result, SpvCapabilityCooperativeMatrixConversionsNV);
}

Id convert_matrix(Emitter *emitter, Id value, const Type *from, const Type *to)
{
    Id type = type_id(emitter, to);
    bool keeps_use = !changes_use(from, to);
    if (from->scalar == to->scalar && keeps_use) /* the sizes are equal once they are specialized */
        return type == type_of(emitter->module, value) ? value : EMIT(emitter->builder, SpvOpBitcast, type, value);
    SpvOp opcode =
        from->scalar == to->scalar ? SpvOpCooperativeMatrixConvertNV : conversion_opcode(from->scalar, to->scalar);
    /* OpUConvert has an unsigned result, and OpBitcast keeps the use. */
    Scalar via = opcode == SpvOpUConvert ? integer_scalar(scalar_width(to->scalar), CATEGORY_UNSIGNED) : to->scalar;
    if (via != to->scalar || (opcode == SpvOpBitcast && !keeps_use)) {
        const Type *between = with_scalar(from, via);
        return convert_matrix(emitter, convert_matrix(emitter, value, from, between), between, to);
    }
    Id result = emit_with_effect(emitter->builder, keeps_use ? EFFECT_PURE : EFFECT_CONVENES, opcode, type, &value, 1);
    note_use_change(emitter, result, from, to);
    return result;
}

static void declare_matrix(Emitter *emitter, const Type *type, Id id)
{
    if (type->contains & 1u << SCALAR_BFLOAT16)
        need_capability(emitter->module, id, SpvCapabilityBFloat16CooperativeMatrixKHR);
    if (type->contains & (1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3))
        need_capability(emitter->module, id, SpvCapabilityFloat8CooperativeMatrixEXT);
}

static Id matrix_length(Emitter *emitter, const Type *type)
{
    Id result_type = type_id(emitter, SCALAR_TYPE(UINT));
    return emit_with_effect(emitter->builder, EFFECT_CONVENES, SpvOpCooperativeMatrixLengthKHR, result_type,
                            OPERANDS(type_id(emitter, type)));
}

const TypeLowering cooperative_matrix_lowering = {declare_matrix, matrix_length, convert_matrix, note_use_change};
