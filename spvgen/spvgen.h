/* Turns a checked program into a SPIR-V module. It fails only where the module would be too large. */
#ifndef SPVGEN_SPVGEN_H
#define SPVGEN_SPVGEN_H

#include "spvgen/ir/module.h"

/* The module is swept and knows what it requires; write_module gives its binary. */
Module *generate_module(Context *context, Program *program);

#endif
