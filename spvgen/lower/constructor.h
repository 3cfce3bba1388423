/* Constructors (GLSL 4.60, 5.4), whose operands sema has already converted. */
#ifndef SPVGEN_LOWER_CONSTRUCTOR_H
#define SPVGEN_LOWER_CONSTRUCTOR_H

#include "spvgen/lower/emitter.h"

/* Splats a scalar to `shape`, if that is any kind of vector. In every other case returns the value unchanged. */
Id emit_repeated(Emitter *emitter, Id value, const Type *shape);
/* A constant whose components are all equal. */
Id uniform_id(Emitter *emitter, const Type *type, double value);

ExpressionLowerer lower_constructor;

#endif
