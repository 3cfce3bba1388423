/* Lowers sema's typed tree to SPIR-V in one walk. Functions are lowered when something calls them; types, constants
 * and private variables when something uses them. Every value is of its logical type: a block's layout is shed when a
 * value is loaded and put back when it is stored. */
#ifndef SPVGEN_LOWER_EMITTER_H
#define SPVGEN_LOWER_EMITTER_H

#include "spvgen/analysis/plan.h"
#include "spvgen/ir/ssa.h"

/* Where a local variable, a parameter or a promoted global lives. */
typedef struct {
    enum { HOME_NONE, HOME_SLOT, HOME_SPLIT, HOME_MEMORY } kind;
    uint32_t where; /* a SlotIndex, the first of several, or a pointer's id */
} Home;

/* One lowering of a function. It has several if its opaque arguments differ in type, as images do by their format. */
typedef struct Instance {
    struct Instance *next;
    const Function *function;
    Id id, type;
} Instance;

/* The function whose body is being lowered. */
typedef struct {
    const Function *function;
    const FunctionUsage *usage;
    Home *homes; /* by the variable's index */
    Join *break_target, *continue_target;
    bool is_crowded; /* it has too many variables and jumps for phis */

    /* See inline.c. */
    bool is_inlined;
    Join *return_target;
    SlotIndex result, has_returned;
    uint32_t deep_returns;
} Frame;

typedef struct {
    Context *context;
    Arena *arena;
    Program *program;
    Module *module;
    Builder *builder;
    Ssa ssa;
    Frame *frame;
    const Plan *plan;
    Home *global_homes; /* of those that inlining may promote */

    Id *globals;          /* by the variable's index */
    Instance **instances; /* by the function's index */
    VECTOR(Instance *) unlowered;
    Map types, constants, constant_copies;
    VECTOR(const Expression *) pending_operators;

    uint32_t control_depth, push_constant_count;
    Range statement; /* the one being lowered, for the errors about size */

    uint32_t unrolled_nodes;
    bool is_mispredicted; /* see lower_program */

    /* See aggregate.c. */
    Map stored_forms;
    uint32_t unrolled_scalars;
} Emitter;

static inline bool is_relaxed(Precision precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
}

typedef Id ExpressionLowerer(Emitter *emitter, const Expression *expression);

#endif
