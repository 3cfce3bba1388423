/* Statements, as SPIR-V's structured control flow (SPIR-V, 2.11). Code that cannot be reached is not lowered. */
#ifndef SPVGEN_LOWER_STATEMENT_H
#define SPVGEN_LOWER_STATEMENT_H

#include "spvgen/lower/emitter.h"

/* `value` is 0 in a function without a result. */
/* With the declaration that it may hold. */
Id lower_loop_condition(Emitter *emitter, const Statement *loop);
/* `value` is 0 if the function has none, or has fallen off its end. */
void emit_return(Emitter *emitter, Id value);
void lower_statements(Emitter *emitter, const Statement *statements);

#endif
