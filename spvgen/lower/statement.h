/* Statements, as SPIR-V's structured control flow (SPIR-V, 2.11). Code that cannot be reached is not lowered. */
#ifndef SPVGEN_LOWER_STATEMENT_H
#define SPVGEN_LOWER_STATEMENT_H

#include "spvgen/lower/emitter.h"

/* `value` is 0 in a function without a result. */
void emit_return(Emitter *emitter, Id value);
void lower_statements(Emitter *emitter, const Statement *statements);

#endif
