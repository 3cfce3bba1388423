/* Statements, as SPIR-V's structured control flow (SPIR-V, 2.11). Code that cannot be reached is not lowered. */
#ifndef SPVGEN_LOWER_STATEMENT_H
#define SPVGEN_LOWER_STATEMENT_H

#include "spvgen/lower/emitter.h"

/* Lowers a loop's condition, after any declaration in it, as in 'while (bool b = f())'. */
Id lower_loop_condition(Emitter *emitter, const Statement *loop);
/* `value` is 0 if the function returns void, or control has reached the end of its body. */
void emit_return(Emitter *emitter, Id value);
void lower_statements(Emitter *emitter, const Statement *statements);

#endif
