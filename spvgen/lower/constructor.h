/* Constructors (GLSL 4.60, 5.4), whose operands sema has already converted. */
#ifndef SPVGEN_LOWER_CONSTRUCTOR_H
#define SPVGEN_LOWER_CONSTRUCTOR_H

#include "spvgen/lower/emitter.h"

/* A scalar repeated to the shape of any kind of vector; any other value, or for any other shape, as it is. */
Id emit_repeated(Emitter *emitter, Id value, const Type *shape);
/* A constant whose components are all equal. */
Id uniform_id(Emitter *emitter, const Type *type, double value);

ExpressionLowerer lower_constructor;

#endif
