/* The three passes that -O and -Os run between lowering and the sweep. Lowering and the builder have already inlined,
 * unrolled and folded, so these do only what needs a finished function. They take an instruction's operands and effects
 * from the SPIR-V grammar, so a new extension needs nothing here.
 *
 *     float t[2] = float[](a, b);       promote_variables makes t two SSA values
 *     float unused = sin(t[0]);         remove_dead_code drops the sine
 *     if (c) t[0] = t[1];               simplify_control_flow turns the branch and its phi into OpSelect
 *     result = t[0];                    what remains is: result = c ? b : a
 */
#ifndef SPVGEN_OPTIMIZE_OPTIMIZE_H
#define SPVGEN_OPTIMIZE_OPTIMIZE_H

#include "spvgen/analysis/flow.h"

/* Turns the variables whose indices are all constant into SSA values, and folds what that exposes. */
void promote_variables(Module *module);

/* Returns edges from stored values to the loads that they can reach. It runs promotion on a scratch copy to find them,
 * and leaves the functions unchanged. */
FlowEdges trace_variables(Module *module);

/* Removes the functions, instructions, stores and whole constructs that nothing observable depends on. */
void remove_dead_code(Module *module);

/* Removes trivial phis, turns small selections into OpSelect, and merges blocks. */
void simplify_control_flow(Module *module);

#endif
