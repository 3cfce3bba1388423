/* Rewrites the uses of a loose uniform that the relaxed rules have moved into a block. A block cannot hold a handle (a
 * sampler or other opaque value), so a struct with handles is split as glslang does it. Each handle becomes a variable
 * of its own, and leaves an unused int in its place:
 *
 *     struct Lamp { vec3 colour; sampler2D shadow; };
 *     uniform Lamp lamp;
 *
 * Here `lamp` becomes a block member of type { vec3; int; }, plus a sampler named "lamp.shadow". A function that takes
 * such a struct gets one extra parameter for each handle. */
#ifndef SEMA_LINK_RELOCATION_H
#define SEMA_LINK_RELOCATION_H

#include "sema/analyzer/unit.h"

typedef struct {
    Context *context;
    TypeTable *types;
    Map split_structs;     /* a SplitStruct, by the original struct's id */
    Map places;            /* a Place, by the Variable that has moved */
    uint32_t handle_total; /* in the global structs so far */
} Relocator;

static inline bool has_handles(const Type *type)
{
    return type->contains & CONTAINS_OPAQUE;
}

/* The type as a block holds it: with a uint for each atomic counter, and an int for each other handle. */
const Type *type_in_block(Relocator *relocator, const Type *type);

/* Notes that the global is now this member of the block, and adds globals for its handles. */
void relocate_global(Relocator *relocator, Unit *unit, const Variable *variable, Variable *block, uint32_t member);

/* Whether the access begins at a variable that has moved. */
bool is_relocated(const Relocator *relocator, const Expression *access);

void relocate_uses(Relocator *relocator, Unit *unit);

#endif
