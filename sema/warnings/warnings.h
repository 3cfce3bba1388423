/* The warnings of -Wall, about code that is legal but probably wrong. Each analysis walks a linked stage, callees
 * before callers, and changes nothing. A false warning is worse than a missed one, so an analysis that cannot tell
 * stays silent. One shader shows them all:
 *
 *     float sum, spare;                   unused.c: 'spare' is never used
 *     sum += 1.0;                         uninitialized.c: no path to this read has written 'sum'
 *     sqrt(sum);                          unused_value.c: the call has no effect, and its result is dropped
 *     if (gl_LocalInvocationID.x > 0) {
 *         return;
 *         sum = 0.0;                      unreachable.c: control does not get here
 *     }
 *     barrier();                          uniformity.c: reaching it depends on the 'return', that on the condition,
 *                                         and that on an input that varies
 *
 * races.c finds races on shared memory, loops.c indices past an array, operands.c undefined results, and outputs.c
 * what a stage leaves unwritten. */
#ifndef SEMA_WARNINGS_WARNINGS_H
#define SEMA_WARNINGS_WARNINGS_H

#include "sema/analyzer/unit.h"

/* The stage is linked, and has no errors. `functions` are those with a body, each after all that it calls.
 * `feeds_geometry` says that a tessellation or geometry stage comes after it. */
void give_warnings(Unit *unit, FunctionList functions, bool feeds_geometry);

#endif
