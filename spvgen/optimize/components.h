/* Which components of its operands an instruction reads, to make some components of a vector. */
#ifndef SPVGEN_OPTIMIZE_COMPONENTS_H
#define SPVGEN_OPTIMIZE_COMPONENTS_H

#include "spvgen/ir/module.h"

typedef uint8_t Components; /* a bit for each */
enum { ALL_COMPONENTS = 0xff };

/* If not, every operand is used whole. */
static inline bool may_use_part(const Instruction *instruction, Components wanted)
{
    return wanted != ALL_COMPONENTS || instruction->opcode == SpvOpCompositeExtract ||
           instruction->opcode == SpvOpVectorShuffle;
}

/* Only where may_use_part holds. It is ALL_COMPONENTS unless the instruction is known to need less. It is 0 only if
 * zeros could stand in for the operand. */
Components used_components(const Module *module, const Instruction *instruction, uint32_t operand, Components wanted);

#endif
