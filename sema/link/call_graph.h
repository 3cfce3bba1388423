/* The rules of the call graph (GLSL 4.60, 6.1): 'main' exists, every function it reaches is defined,
 * and none recurses. */
#ifndef SEMA_LINK_CALL_GRAPH_H
#define SEMA_LINK_CALL_GRAPH_H

#include "sema/analyzer/unit.h"

/* Sets each function's `is_reached`, and the program's `callees_first`. */
void check_calls(Unit *unit);

/* Another order with callees before their callers. It stays as near to source order as it can, which suits messages. */
FunctionList sort_callees_first(Unit *unit);

#endif
