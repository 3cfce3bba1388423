/* Lowers a whole stage: its execution modes, its interface, and every function that the entry point reaches. */
#ifndef SPVGEN_LOWER_PROGRAM_H
#define SPVGEN_LOWER_PROGRAM_H

#include "spvgen/ir/module.h"

/* An unoptimized module keeps every variable in memory, as glslang's does: drivers and tools rely on that form. */
static inline bool promotes_variables(const Options *options)
{
    return options->optimization && !options->keep_variables;
}

Module *lower_program(Context *context, Program *program);

#endif
