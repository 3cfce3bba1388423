/* Rewrites the uses of a variable that has moved into a block. No block can hold a handle, so a struct with handles in
 * it is taken apart as glslang does: each handle becomes a variable of its own, and leaves an unused int in its place.
 * A parameter of such a struct is followed by one more parameter for each handle. */
#ifndef SEMA_LINK_RELOCATION_H
#define SEMA_LINK_RELOCATION_H

#include "sema/analyzer/unit.h"

typedef struct {
    Context *context;
    TypeTable *types;
    Map twins;  /* by a struct's id */
    Map places; /* by the Variable that has moved */
} Relocator;

static inline bool has_handles(const Type *type)
{
    return type->contains & CONTAINS_OPAQUE;
}

/* The type as a block holds it: with a uint for each atomic counter, and an int for each other handle. */
const Type *stored_twin(Relocator *relocator, const Type *type);

/* Notes that the global is now this member of the block, and adds globals for its handles. */
void relocate_global(Relocator *relocator, Unit *unit, const Variable *variable, Variable *block, uint32_t member);

/* Whether the access begins at a variable that has moved. */
bool is_relocated(const Relocator *relocator, const Expression *access);

void relocate_uses(Relocator *relocator, Unit *unit);

#endif
