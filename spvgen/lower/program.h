/* The module as a whole: its entry point, its execution modes and its interface. */
#ifndef SPVGEN_LOWER_PROGRAM_H
#define SPVGEN_LOWER_PROGRAM_H

#include "spvgen/analysis/plan.h"
#include "spvgen/ir/module.h"

/* NULL if the plan promoted a variable whose index then was not constant. */
Module *lower_program(Context *context, Program *program, const Plan *plan);

#endif
