/* The rules about who calls whom (GLSL 4.60, 6.1): there is a 'main', what it calls is defined, and nothing recurses.
 */
#ifndef SEMA_LINK_CALL_GRAPH_H
#define SEMA_LINK_CALL_GRAPH_H

#include "sema/analyzer/unit.h"

void check_calls(Unit *unit);

#endif
