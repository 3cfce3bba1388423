/* The locations and components of inputs and outputs (GLSL 4.60, 4.4.1 and 4.4.2), once every array has its size. */
#ifndef SEMA_LINK_LOCATIONS_H
#define SEMA_LINK_LOCATIONS_H

#include "sema/analyzer/unit.h"

void assign_locations(Unit *unit);

#endif
