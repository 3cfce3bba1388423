/* Operations on whole arrays and structs that SPIR-V has no single instruction for: copying between memory layouts, and
 * comparing. A small aggregate is handled part by part. A large array is handled by an emitted loop, so that the code
 * does not grow with its length. */
#ifndef SPVGEN_LOWER_AGGREGATE_H
#define SPVGEN_LOWER_AGGREGATE_H

#include "spvgen/lower/place.h"

enum { MOST_UNROLLED_SCALARS = 256 };

static inline bool is_large(const Type *type)
{
    return type->kind != TYPE_CONTAINER &&
           (type->scalar_count > MOST_UNROLLED_SCALARS || type->contains & CONTAINS_SPECIALIZED_SIZE);
}

/* If the type is_large, both places must be in memory. */
void copy_place(Emitter *emitter, Place to, Place from);
/* For these two, the place must be in memory. */
Id load_aggregate(Emitter *emitter, const Place *place);
void store_aggregate(Emitter *emitter, const Place *place, Id value);
/* `operation` is TOKEN_EQUAL or TOKEN_NOT_EQUAL. The values may be of any type that GLSL compares. */
Id emit_equality(Emitter *emitter, TokenKind operation, const Type *type, Id left, Id right);

#endif
