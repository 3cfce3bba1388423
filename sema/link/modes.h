/* The execution modes of a stage: those that its sources name, those that it must name, and the defaults. */
#ifndef SEMA_LINK_MODES_H
#define SEMA_LINK_MODES_H

#include "sema/analyzer/unit.h"

void require_layout(Unit *unit, LayoutName group, const char *what, const char *example);
/* Chooses the stage's row, demands what it must declare, and adds the defaults. */
void settle_stage_modes(Unit *unit);
void add_declared_modes(Unit *unit);

#endif
