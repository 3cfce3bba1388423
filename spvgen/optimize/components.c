#include "spvgen/optimize/components.h"

/* Returns 0 unless the value is a scalar or an ordinary vector, and of a type whose zero constant
 * the module may declare. */
static uint32_t component_count(const Module *module, Id value)
{
    const Type *type = source_type_of(module, resolve(module, value));
    bool is_plain = type && (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR);
    return is_plain && !(type->contains & (module->storage_only | CONTAINS_INERT_FLOAT)) ? type->rows : 0;
}

/* Integer division is left out, because a zero in an unread component of its divisor would still be undefined. */
static bool is_componentwise(const Module *module, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    if (opcode == SpvOpExtInst) {
        uint32_t number = instruction->operands[1];
        return instruction->operands[0] == module->instruction_sets[SET_standard] &&
               (number <= GLSLstd450InverseSqrt || (number >= GLSLstd450FMin && number <= GLSLstd450Fma) ||
                (number >= GLSLstd450NMin && number <= GLSLstd450NClamp));
    }
    return opcode == SpvOpPhi || (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) || opcode == SpvOpBitcast ||
           (opcode >= SpvOpSNegate && opcode <= SpvOpFMul) ||
           (opcode >= SpvOpFRem && opcode <= SpvOpVectorTimesScalar) || opcode == SpvOpFDiv ||
           (opcode >= SpvOpLogicalEqual && opcode <= SpvOpFUnordGreaterThanEqual) ||
           (opcode >= SpvOpShiftRightLogical && opcode <= SpvOpNot);
}

static Components used_by_shuffle(const Module *module, const Instruction *shuffle, uint32_t operand, Components wanted)
{
    uint32_t first = operand ? component_count(module, shuffle->operands[0]) : 0;
    uint32_t count = component_count(module, shuffle->operands[operand]);
    Components used = 0;
    for (uint32_t i = 0; i + 2 < shuffle->count; i++)
        if (wanted >> i & 1 && shuffle->operands[i + 2] - first < count)
            used |= 1 << (shuffle->operands[i + 2] - first);
    return used;
}

static Components used_by_construction(const Module *module, const Instruction *construction, uint32_t operand,
                                       Components wanted)
{
    for (uint32_t i = 0; i < operand; i++)
        wanted >>= component_count(module, construction->operands[i]);
    uint32_t count = component_count(module, construction->operands[operand]);
    return count == 1 && wanted & 1 ? ALL_COMPONENTS : wanted & ((1 << count) - 1);
}

Components used_components(const Module *module, const Instruction *instruction, uint32_t operand, Components wanted)
{
    SpvOp opcode = instruction->opcode;
    uint32_t count = component_count(module, instruction->operands[operand]);
    if (!count || (instruction->effect != EFFECT_PURE && opcode != SpvOpPhi))
        return ALL_COMPONENTS;
    if (opcode == SpvOpCompositeExtract)
        return 1 << instruction->operands[1];
    if (opcode == SpvOpVectorShuffle)
        return used_by_shuffle(module, instruction, operand, wanted);
    if (opcode == SpvOpCompositeConstruct)
        return used_by_construction(module, instruction, operand, wanted);
    if (opcode == SpvOpCompositeInsert) {
        Components inserted = 1 << instruction->operands[2];
        return operand ? wanted & ~inserted : wanted & inserted ? ALL_COMPONENTS : 0;
    }
    return is_componentwise(module, instruction) && count == component_count(module, instruction->id) ? wanted
                                                                                                      : ALL_COMPONENTS;
}
