/* Unary, binary, assignment and conditional operators. '&&', '||' and '?:' branch unless their operands are cheap. */
#ifndef SPVGEN_LOWER_OPERATOR_H
#define SPVGEN_LOWER_OPERATOR_H

#include "spvgen/lower/emitter.h"

ExpressionLowerer lower_unary;
ExpressionLowerer lower_chain;
ExpressionLowerer lower_assignment;
Id emit_select(Emitter *emitter, Id condition, Id when_true, Id when_false);
ExpressionLowerer lower_conditional;

#endif
