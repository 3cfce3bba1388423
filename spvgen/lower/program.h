/* The module as a whole: its entry point, its execution modes and its interface. */
#ifndef SPVGEN_LOWER_PROGRAM_H
#define SPVGEN_LOWER_PROGRAM_H

#include "spvgen/analysis/plan.h"
#include "spvgen/ir/module.h"

Module *lower_program(Context *context, Program *program, const Plan *plan);

#endif
