/* GL_ARM_tensors. A read or write ends with a mask, made from the call's own and the tensor's memory qualifiers. */
#include "sema/program/access.h"
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

/* Writes the mask and what it brings, and returns how many words that is. */
static uint32_t tensor_operands(Emitter *emitter, const BuiltinStep *step, Access access, uint32_t *operands)
{
    int given = find_argument(step->call, ARGUMENT_tensorOperands);
    uint32_t count = 1, mask = given < 0 ? 0 : (uint32_t)step->call->operands[given]->constant->bits[0];
    mask &= SpvTensorOperandsNontemporalARMMask | SpvTensorOperandsOutOfBoundsValueARMMask;
    if (mask & SpvTensorOperandsOutOfBoundsValueARMMask)
        operands[count++] = step->arguments[given + 1];
    QualifierSet qualifiers = access_qualifiers(step->call->operands[0]);
    Coherence coherence = coherence_of(emitter->module, qualifiers);
    if (qualifiers & QUALIFIER_BIT(nontemporal))
        mask |= SpvTensorOperandsNontemporalARMMask;
    if (coherence.scope) {
        mask |= access == ACCESS_WRITE ? SpvTensorOperandsMakeElementAvailableARMMask
                                       : SpvTensorOperandsMakeElementVisibleARMMask;
        operands[count++] = coherence.scope;
    }
    if (coherence.is_nonprivate)
        mask |= SpvTensorOperandsNonPrivateElementARMMask;
    operands[0] = mask;
    return mask ? count : 0;
}

Id emit_read_tensor(Emitter *emitter, const BuiltinStep *step)
{
    uint32_t operands[5] = {step->arguments[0], argument_named(step, ARGUMENT_coords)};
    uint32_t count = 2 + tensor_operands(emitter, step, ACCESS_READ, operands + 2);
    return emit(emitter->builder, SpvOpTensorReadARM, type_id(emitter, step->type), operands, count);
}

Id emit_write_tensor(Emitter *emitter, const BuiltinStep *step)
{
    uint32_t operands[6] = {step->arguments[0], argument_named(step, ARGUMENT_coords),
                            argument_named(step, ARGUMENT_data)};
    uint32_t count = 3 + tensor_operands(emitter, step, ACCESS_WRITE, operands + 3);
    return emit(emitter->builder, SpvOpTensorWriteARM, 0, operands, count);
}
