/* How a shader uses its variables: which ones each loop writes, and which must have an address. One walk over the
 * functions finds it all before any is lowered. */
#ifndef SPVGEN_ANALYSIS_USAGE_H
#define SPVGEN_ANALYSIS_USAGE_H

#include "sema/program/program.h"

typedef struct {
    uint32_t first, end;
} WriteSpan;

/* Why a variable needs an address, and so memory. */
enum { ADDRESS_FOR_INDEX = 1, ADDRESS_FOR_ARGUMENT = 2 };

typedef struct {
    VariableList writes; /* the variable of each run of assignments, in order */
    WriteSpan *loops;    /* by the loop's index: its part of `writes` */
    uint8_t *addresses;  /* by the local's index */
    uint64_t
        edges; /* every way to a merge block that may skip a write: a jump, a case, or an arm of an else-if chain */
} FunctionUsage;

typedef struct {
    FunctionUsage *functions;                   /* by the function's index */
    uint8_t *addresses;                         /* by the global's index */
    bool has_marked_loop, has_indexed_variable; /* an [[unroll]]; a local or private one with ADDRESS_FOR_INDEX */
} Usage;

Usage find_usage(Arena *arena, const Program *program);

#endif
