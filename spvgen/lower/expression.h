/* The value of an expression. Operands are evaluated left to right. */
#ifndef SPVGEN_LOWER_EXPRESSION_H
#define SPVGEN_LOWER_EXPRESSION_H

#include "spvgen/lower/emitter.h"

/* As lower_value, for an operand that must be a constant or specialization constant, such as an array's length. */
Id lower_as_constant(Emitter *emitter, const Expression *expression);
Id named_constant_id(Emitter *emitter, const Variable *variable);
Id lower_value(Emitter *emitter, const Expression *expression);
void lower_for_effect(Emitter *emitter, const Expression *expression);

#endif
