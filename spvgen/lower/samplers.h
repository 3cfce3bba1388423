#ifndef SPVGEN_LOWER_SAMPLERS_H
#define SPVGEN_LOWER_SAMPLERS_H

#include "spvgen/ir/module.h"

/* Once every function has been lowered, takes the samplers out of all parameter lists and calls. */
void remove_sampler_arguments(Module *module);

#endif
