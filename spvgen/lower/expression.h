/* The value of an expression. Operands are evaluated left to right. */
#ifndef SPVGEN_LOWER_EXPRESSION_H
#define SPVGEN_LOWER_EXPRESSION_H

#include "spvgen/lower/emitter.h"

/* For where SPIR-V takes no instruction's result. */
Id lower_as_constant(Emitter *emitter, const Expression *expression);
Id named_constant_id(Emitter *emitter, const Variable *variable);
Id lower_value(Emitter *emitter, const Expression *expression);
void lower_for_effect(Emitter *emitter, const Expression *expression);

#endif
