/* What -O needs to know of the tree before it lowers any of it: which variables each loop writes, which need an
 * address, and how each function is called and left. */
#ifndef SPVGEN_ANALYSIS_USAGE_H
#define SPVGEN_ANALYSIS_USAGE_H

#include "sema/program/program.h"

typedef struct LoopUsage {
    struct LoopUsage *outer;
    uint32_t first_write, end_write; /* its part of the function's `writes` */
    uint32_t first_local;            /* the locals from this index on are declared inside it */
    bool has_jump;                   /* a 'break', 'continue' or switch that is not in an inner loop */
} LoopUsage;

/* Why a variable needs an address, and so memory. */
enum { ADDRESS_FOR_INDEX = 1, ADDRESS_FOR_ARGUMENT = 2 };

typedef struct {
    VariableList writes; /* the locals that are assigned, in order; repeats in a row are listed once */
    LoopUsage *loops;    /* by the loop's index */
    uint8_t *addresses;  /* by the local's index */
    uint32_t edges;      /* each way to a merge block that may skip a write: a jump, a case or an 'else if' */
    uint32_t call_count, return_count;
    bool returns_early;             /* some 'return' skips code that the function would otherwise run */
    bool may_use_specialized_array; /* it or a callee names a private global whose size is specialized */
} FunctionUsage;

typedef struct {
    FunctionUsage *functions; /* by the function's index */
    uint8_t *addresses;       /* by the global's index */
} Usage;

Usage find_usage(Arena *arena, const Program *program);

/* Whether it names the variable, or calls a function that could. */
bool may_use(const Expression *expression, const Variable *variable);

#endif
