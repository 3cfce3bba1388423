/* --lto: an output that the next stage never reads becomes a private variable, and so does the input that it ignores.
 * That frees their locations, and lets the optimiser drop the code that computes them. */
#ifndef SEMA_LINK_UNREAD_H
#define SEMA_LINK_UNREAD_H

#include "sema/link/locations.h"

/* Returns a flag for each global, by its index: whether the reachable code refers to it. */
const bool *find_used_globals(const Unit *unit);

void remove_unread_outputs(const Pipeline *pipeline, const Locations *locations);

#endif
