/* A place is a root and a path of indices. It is evaluated once, and then read, written or both. In 'a[i++].x += 1.0',
 * lower_place increments `i` and gives the root `a` with the path (old i, 0), which load_place and store_place then
 * share. A path into memory becomes one access chain. A path into a slot, which is a variable held as an SSA value,
 * becomes OpCompositeExtract and OpCompositeInsert. */
#ifndef SPVGEN_LOWER_PLACE_H
#define SPVGEN_LOWER_PLACE_H

#include "sema/program/memory_layout.h"
#include "spvgen/lower/emitter.h"

/* An l-value, or a part of a value, whose indices have been evaluated but which has not been read or written yet. */
typedef struct {
    enum { PLACE_VALUE, PLACE_SLOT, PLACE_MEMORY } kind;
    uint32_t base; /* the value, the slot or the pointer */
    Id base_type;  /* for an untyped pointer, as into an overlay, the type that it is indexed as; else 0 */
    Words indices;
    const Type *type; /* after the indices, and before the swizzle */
    Id stored_type;   /* the same in SPIR-V, with the layout that it has there */
    uint8_t swizzle[4], swizzle_size;
    uint8_t lowering; /* the hooks of the overlay that it is in, or 0 */

    const Variable *variable; /* at its root, or NULL */
    SpvStorageClass storage_class;
    QualifierSet qualifiers;
    LayoutRule rule;
    uint32_t alignment;      /* behind a buffer reference, else 0 */
    bool picks_nonuniformly; /* its descriptor is selected by an index marked 'nonuniformEXT' */
} Place;

static inline bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* No typed pointer leads to a handle in an overlay, so a function is given the handle itself. */
static inline bool is_handle_by_value(const Place *place)
{
    return place->type->contains & CONTAINS_OPAQUE && (place->base_type || place->kind == PLACE_VALUE);
}

Place memory_place(Emitter *emitter, const Type *type, Id pointer);
Place variable_place(Emitter *emitter, const Variable *variable);
void select_member(Emitter *emitter, Place *place, uint32_t index);
Place temporary_place(Emitter *emitter, const Type *type);
Place new_slot_place(Emitter *emitter, const Type *type);
/* A temporary, such as the result of ?:. It is a slot if a shader's variable of this type could be, else in memory. */
Place scratch_place(Emitter *emitter, const Type *type);
/* Stores the value in a temporary, since an array or matrix can be indexed dynamically only in memory. */
Place value_in_memory(Emitter *emitter, const Type *type, Id value);
void select_element(Emitter *emitter, Place *place, Id index);
/* It fills in `place`, since returning one would copy it at every step of a path. */
void lower_place(Emitter *emitter, const Expression *expression, Place *place);
/* Whether it is an array or struct in a block, whose SPIR-V type has offsets and strides that the value's lacks. */
bool is_laid_out(Emitter *emitter, const Place *place);
/* The place must not be promoted, nor have a swizzle of several components. */
Id place_pointer(Emitter *emitter, const Place *place);
/* For a place in memory, with values in the layout that they have there. */
Id load_memory(Emitter *emitter, const Place *place);
void store_memory(Emitter *emitter, const Place *place, Id value);
Id load_place(Emitter *emitter, const Place *place);
void store_place(Emitter *emitter, const Place *place, Id value);

#endif
