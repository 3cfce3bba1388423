/* The execution modes of a stage: those that its layout qualifiers declare, those that it must
 * declare, and defaults. */
#ifndef SEMA_LINK_MODES_H
#define SEMA_LINK_MODES_H

#include "sema/analyzer/unit.h"

void require_layout(Unit *unit, LayoutName group, const char *what, const char *example);
/* Chooses the stage's row in the definitions, reports missing layout qualifiers, and adds the default modes. */
void settle_stage_modes(Unit *unit);
void add_declared_modes(Unit *unit);

#endif
