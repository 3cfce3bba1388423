/* The warnings of -Wall, which read a finished stage and change nothing. A false warning is worse than a missed one, so
 * wherever an analysis cannot tell, it stays silent. */
#ifndef SEMA_WARNINGS_WARNINGS_H
#define SEMA_WARNINGS_WARNINGS_H

#include "sema/analyzer/unit.h"

/* The stage is linked, and has no errors. */
void give_warnings(Unit *unit);

#endif
