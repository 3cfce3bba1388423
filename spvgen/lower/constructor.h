/* Constructors (GLSL 4.60, 5.4), whose operands sema has already converted. */
#ifndef SPVGEN_LOWER_CONSTRUCTOR_H
#define SPVGEN_LOWER_CONSTRUCTOR_H

#include "spvgen/lower/emitter.h"

ExpressionLowerer lower_constructor;

#endif
