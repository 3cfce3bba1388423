/* Gives the arrays that are still without a size the one that their indices need (GLSL 4.60, 4.1.9). */
#ifndef SEMA_LINK_SIZES_H
#define SEMA_LINK_SIZES_H

#include "sema/analyzer/unit.h"

void size_arrays(Unit *unit);

#endif
