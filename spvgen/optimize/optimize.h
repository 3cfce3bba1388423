/* The passes that -O and -Os run between lowering and the sweep. They know of an instruction only what the grammar
 * says. */
#ifndef SPVGEN_OPTIMIZE_OPTIMIZE_H
#define SPVGEN_OPTIMIZE_OPTIMIZE_H

#include "spvgen/analysis/flow.h"

/* Turns the variables whose indices are all constant into SSA values, and folds what that exposes. */
void promote_variables(Module *module);

/* Which stored values can reach which loads. It is what promotion would make of them, but the code does not change. */
FlowEdges trace_variables(Module *module);

/* Removes the functions, instructions, stores and whole constructs that nothing observable depends on. */
void remove_dead_code(Module *module);

/* Removes trivial phis, turns small selections into OpSelect, and merges blocks. */
void simplify_control_flow(Module *module);

#endif
