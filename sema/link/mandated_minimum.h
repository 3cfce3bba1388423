/* ESSL 1.00, appendix A: the loops and indices that a device may refuse, as WebGL 1 does. As in glslang, the limits say
 * which, and hold in every version and for every target. */
#ifndef SEMA_LINK_MANDATED_MINIMUM_H
#define SEMA_LINK_MANDATED_MINIMUM_H

#include "sema/analyzer/unit.h"

/* Reports each use of one of the options' `missing_abilities`, even in a function that is never called. */
void check_mandated_minimum(const Unit *unit);

#endif
