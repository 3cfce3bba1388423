/* Under the relaxed rules each handle in a struct is a descriptor of its own, so no index can choose among them. A call
 * that is given one by a variable index becomes a choice among calls with constant indices:
 *
 *     texture(lamps[i].shadow, p + q)
 *     (a = i, b = p + q, a < 1 ? texture(lamps[0].shadow, b) : texture(lamps[1].shadow, b))
 *
 * OpenGL wants such an index to be dynamically uniform (GLSL 4.60, 4.1.7), so derivatives stay defined. */
#ifndef SEMA_LINK_DISPATCH_H
#define SEMA_LINK_DISPATCH_H

#include "sema/link/relocation.h"

/* The globals and parameters must have their places, and their uses must not have been rewritten yet. */
void dispatch_on_handle_indices(const Relocator *relocator, Unit *unit);

#endif
