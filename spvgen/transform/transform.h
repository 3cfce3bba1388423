/* Rewrites of a module whose functions have all been lowered. Each serves an option, or a tool that reads the module.
 */
#ifndef SPVGEN_TRANSFORM_TRANSFORM_H
#define SPVGEN_TRANSFORM_TRANSFORM_H

#include "spvgen/ir/module.h"

void copy_relaxed_parameters(Module *module);

#endif
