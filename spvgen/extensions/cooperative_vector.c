/* GL_NV_cooperative_vector: the instructions that end with a mask. A row gives each its other operands. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

/* The position of the array in a load or store, and what GL_NV_cooperative_vector, 8.X, promises of its address. */
enum { ARRAY_ARGUMENT = 1, VECTOR_ALIGNMENT = 16 };

static Id access_vector(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = step->places[ARRAY_ARGUMENT];
    place.alignment = place.alignment ? VECTOR_ALIGNMENT : 0;
    uint32_t operands[MOST_STEP_OPERANDS + MOST_MEMORY_OPERANDS], count = step->operand_count;
    memcpy(operands, step->operands, count * sizeof(Id));
    count += memory_operands(emitter, &place, access, operands + count);
    return emit(emitter->builder, access == ACCESS_WRITE ? SpvOpCooperativeVectorStoreNV : SpvOpCooperativeVectorLoadNV,
                access == ACCESS_WRITE ? 0 : type_id(emitter, step->type), operands, count);
}

Id emit_load_vector(Emitter *emitter, const BuiltinStep *step)
{
    return access_vector(emitter, step, ACCESS_READ);
}

Id emit_store_vector(Emitter *emitter, const BuiltinStep *step)
{
    return access_vector(emitter, step, ACCESS_WRITE);
}

/* In the mask of signed operands, the input vector takes the bit of the matrix B. */
static Id multiply(Emitter *emitter, const BuiltinStep *step, SpvOp opcode)
{
    uint32_t operands[MOST_STEP_OPERANDS + 1], count = step->operand_count, mask = 0;
    memcpy(operands, step->operands, count * sizeof(Id));
    if (scalar_category(step->call->operands[1]->type->scalar) == CATEGORY_SIGNED)
        mask |= SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHRMask;
    if (scalar_category(step->type->scalar) == CATEGORY_SIGNED)
        mask |= SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask;
    operands[count] = mask;
    return emit(emitter->builder, opcode, type_id(emitter, step->type), operands, count + (mask != 0));
}

Id emit_multiply_vector(Emitter *emitter, const BuiltinStep *step)
{
    return multiply(emitter, step, SpvOpCooperativeVectorMatrixMulNV);
}

Id emit_multiply_add_vector(Emitter *emitter, const BuiltinStep *step)
{
    return multiply(emitter, step, SpvOpCooperativeVectorMatrixMulAddNV);
}
