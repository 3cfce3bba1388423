/* Places: a root and a path of indices, evaluated once and then read, written or both. A path into a promoted variable
 * becomes extractions and insertions; a path into memory becomes one access chain. */
#ifndef SPVGEN_LOWER_PLACE_H
#define SPVGEN_LOWER_PLACE_H

#include "sema/program/memory_layout.h"
#include "spvgen/lower/emitter.h"

/* An l-value, or a part of a value, whose indices have been evaluated but which has not been read or written yet. */
typedef struct {
    enum { PLACE_VALUE, PLACE_SLOT, PLACE_MEMORY } kind;
    uint32_t base; /* the value, the slot or the pointer */
    Id base_type;  /* what the first index picks from, if the pointer is untyped, as one into an overlay is; else 0 */
    Words indices;
    const Type *type; /* after the indices, and before the swizzle */
    Id stored_type;   /* the same in SPIR-V, with the layout that it has there */
    uint8_t swizzle[4], swizzle_size;
    uint8_t lowering; /* that of the overlay that it is in, or 0 */

    const Variable *variable; /* at its root, or NULL */
    SpvStorageClass storage_class;
    QualifierSet qualifiers;
    LayoutRule rule;
    uint32_t alignment;      /* behind a buffer reference, else 0 */
    bool picks_nonuniformly; /* the shader asserts that it lies in a descriptor that is chosen so */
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
/* For a variable of the compiler's own, such as the result of ?:. It is a slot if a variable of the shader's could be.
 */
Place scratch_place(Emitter *emitter, const Type *type);
/* Only memory can be indexed dynamically. */
Place value_in_memory(Emitter *emitter, const Type *type, Id value);
void select_element(Emitter *emitter, Place *place, Id index);
Place lower_place(Emitter *emitter, const Expression *expression);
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
