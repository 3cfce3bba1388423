/* Rewrites of a module whose functions have all been lowered. Each serves an option, or a tool that reads the module.
 */
#ifndef SPVGEN_TRANSFORM_TRANSFORM_H
#define SPVGEN_TRANSFORM_TRANSFORM_H

#include "spvgen/ir/module.h"

void copy_relaxed_parameters(Module *module);

void invert_position(Module *module);
void zero_derivatives(Module *module);
void remove_sampler_arguments(Module *module);

/* imports.c */
void declare_imports(Module *module);

#endif
