/* Writes out what a shader spelt with GL_EXT_spirv_intrinsics. */
#ifndef SPVGEN_EXTENSIONS_SPIRV_INTRINSICS_H
#define SPVGEN_EXTENSIONS_SPIRV_INTRINSICS_H

#include "spvgen/lower/emitter.h"

void lower_spirv_requirements(Emitter *emitter);
void apply_spirv_decorations(Emitter *emitter, Id target, const Qualifiers *qualifiers);
void apply_spirv_member_decorations(Emitter *emitter, Id target, const Structure *structure);
/* A call of a function for which is_spirv_instruction holds. */
ExpressionLowerer lower_spirv_instruction;

/* Gives an instruction whose opcode the grammar may lack its type, its id and its literal operands. */
void describe_instruction(Module *module, Instruction *instruction, Id type, bool has_result, LiteralMask literals);

static inline LiteralMask literal_bit(uint32_t position)
{
    return 1u << (position < LAST_MASKED_OPERAND ? position : LAST_MASKED_OPERAND);
}

#endif
