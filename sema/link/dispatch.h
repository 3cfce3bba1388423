/* Under the relaxed rules, each handle (a sampler or other opaque value) in a struct becomes a separate descriptor, so
 * a run-time index cannot select one. A call with such an argument is rewritten as a choice among copies of the call
 * that have constant indices. The arguments are evaluated once, beforehand:
 *
 *     texture(lamps[i].shadow, p + q)
 *     (a = i, b = p + q, a < 1 ? texture(lamps[0].shadow, b) : texture(lamps[1].shadow, b))
 *
 * OpenGL requires such an index to be dynamically uniform (GLSL 4.60, 4.1.7), so derivatives stay defined. */
#ifndef SEMA_LINK_DISPATCH_H
#define SEMA_LINK_DISPATCH_H

#include "sema/link/relocation.h"

/* Call this after the globals and parameters have been relocated, but before their uses are rewritten. */
void dispatch_on_handle_indices(const Relocator *relocator, Unit *unit);

#endif
