/* OpenGL's uniforms outside blocks, which the application finds by location (GLSL 4.60, 4.4.3). */
#ifndef SEMA_LINK_UNIFORM_LOCATIONS_H
#define SEMA_LINK_UNIFORM_LOCATIONS_H

#include "sema/analyzer/unit.h"

void assign_uniform_locations(const Pipeline *pipeline);

#endif
