/* The blocks and constructs of a function, as every pass sees them. Lowering puts the blocks in structured order: a
 * block is a label and what follows up to the next, and a construct is everything from its header up to its merge
 * block. */
#ifndef SPVGEN_IR_STRUCTURE_H
#define SPVGEN_IR_STRUCTURE_H

#include "spvgen/ir/module.h"

/* It makes its block the header of a construct. The first operand is the merge block. */
static inline bool opens_construct(SpvOp opcode)
{
    return opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge;
}

static inline bool is_branch(SpvOp opcode)
{
    return opcode == SpvOpBranch || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch;
}

static inline bool is_branch_target(const Module *module, const Instruction *instruction, uint32_t operand)
{
    if (instruction->opcode == SpvOpSwitch)
        return operand % case_stride(module, instruction) == 1;
    return instruction->opcode == SpvOpBranch || (instruction->opcode == SpvOpBranchConditional && operand);
}

/* It is still in its list, but only until a pass or the sweep drops it: it has been replaced, or it is a store that a
 * later one overwrites. */
static inline bool is_cancelled(const Instruction *instruction)
{
    return instruction->flags & FLAG_REPLACED ||
           (instruction->opcode == SpvOpStore && instruction->effect == EFFECT_PURE);
}

/* The merge instruction of the block that goes on from `entry`, or NULL if that is no header. */
static inline Instruction **find_merge(Instruction **entry, Instruction **end)
{
    while (entry < end && !opens_construct((*entry)->opcode) && (*entry)->opcode != SpvOpLabel)
        entry++;
    return entry < end && (*entry)->opcode != SpvOpLabel ? entry : NULL;
}

static inline Id entry_block(const Code *code)
{
    Instruction **entry = code->prologue.items;
    while ((*entry)->opcode != SpvOpLabel)
        entry++;
    return (*entry)->id;
}

#endif
