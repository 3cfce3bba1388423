/* Liveness of single components, for dead_code.c: given the components of a result that are wanted, which components of
 * each operand are read. If only .x of a + b is wanted, then only a.x and b.x are read. */
#ifndef SPVGEN_OPTIMIZE_COMPONENTS_H
#define SPVGEN_OPTIMIZE_COMPONENTS_H

#include "spvgen/ir/module.h"

typedef uint8_t Components; /* a bit for each */
enum { ALL_COMPONENTS = 0xff };

/* Whether the instruction might read only part of an operand. If not, there is no need to call used_components. */
static inline bool may_use_part(const Instruction *instruction, Components wanted)
{
    return wanted != ALL_COMPONENTS || instruction->opcode == SpvOpCompositeExtract ||
           instruction->opcode == SpvOpVectorShuffle;
}

/* Call it only where may_use_part holds. Returns ALL_COMPONENTS unless the instruction is known to read fewer, and 0
 * only if a zero constant could replace the operand. */
Components used_components(const Module *module, const Instruction *instruction, uint32_t operand, Components wanted);

#endif
