/* The outputs of each stage against the inputs of the next (GLSL 4.60, 4.3.4, 4.3.9 and 4.4.1; Vulkan, "Interface
 * Matching"). A driver connects them by location. Names only decide the locations that the shaders leave out. */
#ifndef SEMA_LINK_INTERFACES_H
#define SEMA_LINK_INTERFACES_H

#include "sema/link/locations.h"

/* Before arrays are sized: pairs the outputs and inputs of one name, in `peers`, and compares their types. */
void match_interfaces(const Pipeline *pipeline, Map *peers);

/* Once all have locations: each input finds what it expects there. */
void check_interfaces(const Pipeline *pipeline, const Locations *locations, const Map *peers);

#endif
