/* The blocks and constructs of a function, as every pass sees them. Lowering puts the blocks in structured
 * order: a block is a label and what follows up to the next, and a construct is everything from its header
 * up to its merge block. */
#ifndef SPVGEN_IR_STRUCTURE_H
#define SPVGEN_IR_STRUCTURE_H

#include "spvgen/ir/module.h"

/* Whether it is a merge instruction, which makes its block the header of a construct. Its first
 * operand is the merge block. */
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

/* Whether the instruction only awaits removal by a pass or the sweep: it has been replaced, or it is a store that a
 * later one overwrites (see memory.h). */
static inline bool is_cancelled(const Instruction *instruction)
{
    return instruction->flags & FLAG_REPLACED ||
           (instruction->opcode == SpvOpStore && instruction->effect == EFFECT_PURE);
}

/* Searches from `entry` to the end of its block for a merge instruction. Returns NULL if the block is not a header. */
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
