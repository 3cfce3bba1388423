/* GL_KHR_cooperative_matrix. The invocations of a matrix's scope run its functions together, so none is shared with an
 * equal one. */
#ifndef SPVGEN_EXTENSIONS_COOPERATIVE_MATRIX_H
#define SPVGEN_EXTENSIONS_COOPERATIVE_MATRIX_H

#include "spvgen/lower/builtin.h"

typedef struct {
    uint32_t words[12], count;
} OperandList;

static inline void append_operand(OperandList *operands, uint32_t word)
{
    operands->words[operands->count++] = word;
}

enum { MATRIX_ALIGNMENT = 16 };

uint32_t matrix_alignment(const BuiltinStep *step);
/* buf[element]. Through a buffer reference it has at least the alignment that the extension demands of the shader. */
Place first_element(Emitter *emitter, const BuiltinStep *step, uint32_t promised_alignment);
Id convert_matrix(Emitter *emitter, Id value, const Type *from, const Type *to);

#endif
