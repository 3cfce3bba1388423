#include "spvgen/extensions/cooperative_matrix.h"

#include "spvgen/lower/conversion.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

/* The position of `buf` in every load and store, and of three of the type's arguments. */
enum { ARRAY_ARGUMENT = 1, ROWS_ARGUMENT = 2, COLUMNS_ARGUMENT = 3, USE_ARGUMENT = 4 };

/* GL_KHR_cooperative_matrix, issue 2: a matrix starts at a multiple of 16 bytes, or of the size of a row or column if
 * that is less. Where specialization decides that size, the array's own alignment is taken to hold, as in glslc. */
uint32_t matrix_alignment(const BuiltinStep *step)
{
    const Type *matrix = step->call->operands[0]->type;
    uint64_t sizes = MATRIX_ALIGNMENT;
    for (uint32_t i = ROWS_ARGUMENT; i <= COLUMNS_ARGUMENT; i++) {
        const Expression *extent = matrix->arguments[i].value;
        bool is_known = matrix->kind == TYPE_CONTAINER && extent->constness == CONSTNESS_CONSTANT;
        sizes |= is_known ? extent->constant->bits[0] * scalar_width(matrix->scalar) / 8
                          : step->places[ARRAY_ARGUMENT].alignment;
    }
    return 1u << lowest_bit(sizes);
}

Place first_element(Emitter *emitter, const BuiltinStep *step, uint32_t promised_alignment)
{
    Place place = step->places[ARRAY_ARGUMENT];
    if (place.alignment) {
        uint64_t combined = place.alignment | measure_type(emitter->arena, place.type, place.rule).stride;
        place.alignment = 1u << lowest_bit(combined);
        place.alignment = place.alignment > promised_alignment ? place.alignment : promised_alignment;
    }
    PUSH(emitter->arena, &place.indices, argument_named(step, ARGUMENT_element));
    place.stored_type = part_type_id(emitter->module, place.stored_type, 0);
    place.type = place.type->element;
    return place;
}

static Id access_matrix(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = first_element(emitter, step, matrix_alignment(step));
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
    return emit_with_effect(emitter->builder, EFFECT_CONVERGENT, SpvOpCooperativeMatrixMulAddKHR,
                            type_id(emitter, step->type), (uint32_t[]){matrices[0], matrices[1], matrices[2], mask},
                            mask ? 4 : 3);
}

static bool changes_use(const Type *from, const Type *to)
{
    return from->length > USE_ARGUMENT && from->arguments[USE_ARGUMENT].value->constant->bits[0] !=
                                              to->arguments[USE_ARGUMENT].value->constant->bits[0];
}

static bool has_maintenance(const Emitter *emitter)
{
    return is_available(emitter->context, FEATURE_matrix_maintenance, emitter->statement.begin);
}

/* Two extensions let a conversion also change a matrix's use, which its invocations do together. */
static void note_use_change(Emitter *emitter, Id result, const Type *from, const Type *to)
{
    if (changes_use(from, to))
        need_capability(emitter->module, result,
                        has_maintenance(emitter) ? SpvCapabilityCooperativeMatrixConversionsEXT
                                                 : SpvCapabilityCooperativeMatrixConversionsNV);
}

static Id emit_matrix_conversion(Emitter *emitter, Id value, const Type *from, const Type *to, bool transposes)
{
    Id type = type_id(emitter, to);
    bool keeps_use = !changes_use(from, to);
    SpvOp opcode = from->scalar == to->scalar ? SpvOpBitcast : conversion_opcode(from->scalar, to->scalar);
    if (opcode == SpvOpBitcast && keeps_use) /* the sizes are equal once they are specialized */
        return type == type_of(emitter->module, value) ? value : EMIT(emitter->builder, SpvOpBitcast, type, value);
    /* In SPV_NV_cooperative_matrix2, the instruction that changes only the use cannot change the signedness. */
    if (opcode == SpvOpBitcast && from->scalar != to->scalar && !has_maintenance(emitter))
        value = EMIT(emitter->builder, SpvOpBitcast, type_id(emitter, with_scalar(from, to->scalar)), value);
    /* OpUConvert has an unsigned result. */
    Scalar via = opcode == SpvOpUConvert ? integer_scalar(scalar_width(to->scalar), CATEGORY_UNSIGNED) : to->scalar;
    if (via != to->scalar)
        return EMIT(emitter->builder, SpvOpBitcast, type,
                    emit_matrix_conversion(emitter, value, from, with_scalar(to, via), transposes));
    Id result = emit_with_effect(emitter->builder, keeps_use ? EFFECT_PURE : EFFECT_CONVERGENT,
                                 opcode == SpvOpBitcast ? SpvOpCooperativeMatrixConvertNV : opcode, type, &value, 1);
    note_use_change(emitter, result, from, to);
    if (transposes)
        decorate(emitter->module, result, OPERANDS(SpvDecorationCooperativeMatrixTransposeEXT));
    return result;
}

Id convert_matrix(Emitter *emitter, Id value, const Type *from, const Type *to)
{
    return emit_matrix_conversion(emitter, value, from, to, false);
}

/* SPV_EXT_cooperative_matrix_maintenance1. The use changes too, so no plain conversion shares the instruction. */
Id emit_convert_transposed(Emitter *emitter, const BuiltinStep *step)
{
    Id value = argument_named(step, ARGUMENT_m);
    return emit_matrix_conversion(emitter, value, step->call->operands[1]->type, step->type, true);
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
    return emit_with_effect(emitter->builder, EFFECT_CONVERGENT, SpvOpCooperativeMatrixLengthKHR, result_type,
                            OPERANDS(type_id(emitter, type)));
}

const TypeLowering cooperative_matrix_lowering = {declare_matrix, matrix_length, convert_matrix, note_use_change};
