/* Conversions between scalar types, and between addresses and references. */
#ifndef SPVGEN_LOWER_CONVERSION_H
#define SPVGEN_LOWER_CONVERSION_H

#include "spvgen/lower/emitter.h"

SpvOp conversion_opcode(Scalar from, Scalar to);
Id emit_conversion(Emitter *emitter, Id value, const Type *to);

#endif
