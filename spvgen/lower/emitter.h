/* Lowers sema's typed tree to SPIR-V in one walk. Functions are lowered when something calls them; types, constants
 * and private variables when something uses them. Every value is of its logical type: a block's layout is shed when a
 * value is loaded and put back when it is stored. */
#ifndef SPVGEN_LOWER_EMITTER_H
#define SPVGEN_LOWER_EMITTER_H

#include "spvgen/analysis/usage.h"
#include "spvgen/ir/ssa.h"

/* Where a local variable or a parameter lives. */
typedef struct {
    enum { HOME_MEMORY, HOME_SLOT, HOME_VALUE } kind;
    union {
        SlotIndex slot;
        Id value;
    };
    Id memory; /* a slot that is never assigned has a copy there too, if a variable indexes it */
} Home;

/* One lowering of a function. It has several if its opaque arguments differ in type, as images do by their format. */
typedef struct Instance {
    struct Instance *next;
    const Function *function;
    Id id, type;
} Instance;

typedef struct {
    Instance *instances;
    bool was_inlined, returns_early, is_too_costly, branches; /* what trying to inline it has shown so far */
} FunctionState;

/* The function whose body is being lowered. */
typedef struct {
    const Function *function;
    const FunctionUsage *usage; /* NULL without -O */
    Home *homes;                /* by the variable's index */
    Join *break_target, *continue_target;
    bool has_too_many_phis;

    struct InlinedCall *call; /* NULL unless the body stands in place of one; see inline.h */
    uint32_t deep_returns;    /* how many so far have had to leave a loop or switch first */
} Frame;

typedef struct {
    Context *context;
    Arena *arena;
    Program *program;
    Module *module;
    Builder *builder;
    Ssa ssa;
    Frame *frame;
    Usage usage;   /* empty without -O */
    bool promotes; /* variables may be SSA values */

    Id *globals;              /* by the variable's index */
    FunctionState *functions; /* by the function's index */
    VECTOR(Instance *) unlowered;
    Map types, constants, constant_copies;
    VECTOR(const Expression *) pending_operators;

    uint32_t depth; /* of the statements and expressions being lowered, through inlined calls too */
    uint32_t control_depth, push_constant_count;
    bool is_in_continue; /* in a loop's step, or the condition of a 'do' */
    Range statement;     /* the one being lowered, for the errors about size */

    /* See trial.h. */
    struct Trial *trial;           /* the innermost */
    const struct Trial *abandoned; /* the outermost that will be taken back, or NULL */
    uint64_t copy_cost;

    /* See aggregate.c. */
    Map stored_forms;
    uint32_t copied_scalars;
} Emitter;

static inline bool is_relaxed(Precision precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
}

/* The value of a condition or selector, if the code that it rules out may be dropped. Without -O that code stays, as
 * with glslang, because engines ask which resources a module's code names. */
static inline const Constant *known_condition(const Emitter *emitter, Id condition)
{
    return emitter->builder->simplifies ? constant_of(emitter->module, condition) : NULL;
}

typedef Id ExpressionLowerer(Emitter *emitter, const Expression *expression);

#endif
