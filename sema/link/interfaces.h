/* The outputs of each stage against the inputs of the next (GLSL 4.60, 4.3.4, 4.3.9 and 4.4.1; Vulkan, "Interface
 * Matching"). A driver connects them by location. Names only decide the locations that the shaders leave out. */
#ifndef SEMA_LINK_INTERFACES_H
#define SEMA_LINK_INTERFACES_H

#include "sema/link/locations.h"

/* Pairs each input with the output of the same name, in `peers`, and compares their types. Runs before
 * arrays are sized. */
void match_interfaces(const Pipeline *pipeline, Map *peers);

/* Checks each input against the output at its location and component. Runs after locations are assigned. */
void check_interfaces(const Pipeline *pipeline, const Locations *locations, const Map *peers);

#endif
