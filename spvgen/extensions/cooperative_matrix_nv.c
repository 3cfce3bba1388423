/* GL_NV_cooperative_matrix and GL_NV_integer_cooperative_matrix, which have instructions of their own. */
#include "spvgen/extensions/cooperative_matrix.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

static Id access_matrix(Emitter *emitter, const BuiltinStep *step, Access access)
{
    Place place = first_element(emitter, step, matrix_alignment(step));
    OperandList operands = {{place_pointer(emitter, &place)}, 1};
    if (access == ACCESS_WRITE)
        append_operand(&operands, argument_named(step, ARGUMENT_m));
    append_operand(&operands, argument_named(step, ARGUMENT_stride));
    append_operand(&operands, argument_named(step, ARGUMENT_colMajor));
    operands.count += memory_operands(emitter, &place, access, operands.words + operands.count);
    return emit(emitter->builder, access == ACCESS_WRITE ? SpvOpCooperativeMatrixStoreNV : SpvOpCooperativeMatrixLoadNV,
                access == ACCESS_WRITE ? 0 : type_id(emitter, step->type), operands.words, operands.count);
}

Id emit_load_older_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return access_matrix(emitter, step, ACCESS_READ);
}

Id emit_store_older_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return access_matrix(emitter, step, ACCESS_WRITE);
}

static Id matrix_length(Emitter *emitter, const Type *type)
{
    Id result_type = type_id(emitter, SCALAR_TYPE(UINT));
    Instruction *length = intern_global(emitter->module, SpvOpSpecConstantOp, result_type,
                                        OPERANDS(SpvOpCooperativeMatrixLengthNV, type_id(emitter, type)));
    length->flags |= FLAG_CONSTANT | FLAG_SPECIALIZED;
    return length->id;
}

const TypeLowering older_matrix_lowering = {.length = matrix_length, .convert = convert_matrix};
