/* ESSL 1.00, appendix A: the forms of loop and of indexing that a device need not support, and that WebGL 1 rejects. As
 * in glslang, the resource limits say which forms are missing, and they apply in every version and for every target. */
#ifndef SEMA_LINK_MANDATED_MINIMUM_H
#define SEMA_LINK_MANDATED_MINIMUM_H

#include "sema/analyzer/unit.h"

/* Reports each use of one of the options' `missing_abilities`, even in a function that is never called. */
void check_mandated_minimum(const Unit *unit);

#endif
