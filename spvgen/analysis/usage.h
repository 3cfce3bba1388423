/* How a shader uses its variables: which ones each loop writes, and which must have an address. One walk over the
 * functions finds it all before any is lowered. */
#ifndef SPVGEN_ANALYSIS_USAGE_H
#define SPVGEN_ANALYSIS_USAGE_H

#include "sema/program/program.h"

typedef struct {
    uint32_t first, end;
} WriteSpan;

typedef struct {
    VariableList writes; /* the variable of each assignment, in order */
    WriteSpan *loops;    /* by the loop's index: its part of `writes` */
    bool *is_addressed;  /* by the local's index: it is indexed dynamically or passed by reference */
    uint64_t
        edges; /* every way to a merge block that may skip a write: a jump, a case, or an arm of an else-if chain */
} FunctionUsage;

typedef struct {
    FunctionUsage *functions; /* by the function's index */
    bool *is_addressed;       /* by the global's index */
} Usage;

Usage find_usage(Arena *arena, const Program *program);

#endif
