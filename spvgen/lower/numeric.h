#ifndef SPVGEN_LOWER_NUMERIC_H
#define SPVGEN_LOWER_NUMERIC_H

#include "spvgen/lower/emitter.h"

/* As emit_operation, for a step of a built-in function: FMul may take matrices, and -fnan-clamp is honoured. */
Id emit_builtin_operation(Emitter *emitter, Operation operation, Id type, const Id *operands, uint32_t count);

#endif
