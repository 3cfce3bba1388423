/* Gives each resource its set and binding: the explicit one moved by its kind's base, or else the first that is free.
 */
#ifndef SEMA_LINK_BINDINGS_H
#define SEMA_LINK_BINDINGS_H

#include "sema/analyzer/unit.h"

void assign_bindings(Unit *unit);

#endif
