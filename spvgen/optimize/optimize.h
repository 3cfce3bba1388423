/* The passes that -O and -Os run between lowering and the sweep.  They know of an instruction only what the grammar
 * says. */
#ifndef SPVGEN_OPTIMIZE_OPTIMIZE_H
#define SPVGEN_OPTIMIZE_OPTIMIZE_H

#include "spvgen/ir/module.h"

/* Removes the instructions, the stores to variables and the whole constructs that nothing observable depends on. */
void remove_dead_code(Module *module);

/* Removes trivial phis, turns small selections into OpSelect, and merges blocks. */
void simplify_control_flow(Module *module);

#endif
