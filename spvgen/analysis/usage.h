/* What -O needs to know of the tree before it lowers any of it: which variables each loop writes, which need an
 * address, and how each function is called and left. */
#ifndef SPVGEN_ANALYSIS_USAGE_H
#define SPVGEN_ANALYSIS_USAGE_H

#include "sema/program/program.h"

typedef struct {
    uint32_t first_write, end_write; /* its part of the function's `writes` */
    uint32_t first_local;            /* the locals from this index on are declared inside it */
} LoopUsage;

/* Why a variable needs an address, and so memory. */
enum { ADDRESS_FOR_INDEX = 1, ADDRESS_FOR_ARGUMENT = 2 };

typedef struct {
    VariableList writes; /* the local of each run of assignments, in order */
    LoopUsage *loops;    /* by the loop's index */
    uint8_t *addresses;  /* by the local's index */
    uint32_t edges;      /* each way to a merge block that may skip a write: a jump, a case or an 'else if' */
    uint32_t call_count, return_count;
    bool names_specialized_array; /* a private global whose size is specialized */
} FunctionUsage;

typedef struct {
    FunctionUsage *functions; /* by the function's index */
    uint8_t *addresses;       /* by the global's index */
} Usage;

Usage find_usage(Arena *arena, const Program *program);

/* Whether some 'return' skips code that the function would otherwise run. */
bool returns_early(const Usage *usage, const Function *function);

/* Whether the function, or one that it calls, may name a private global whose size is specialized. */
bool may_reach_specialized_array(const Usage *usage, const Function *function);

#endif
