/* The state of lowering, which turns sema's typed tree into SPIR-V in one walk. A function is lowered when something
 * calls it, and a type, constant or private variable when something uses it. Every value has a type without a memory
 * layout: a load from a block converts to that type, and a store converts back. program.c has an example. */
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
    Id memory; /* also set for a slot that is never assigned, if it is indexed dynamically */
} Home;

/* One SPIR-V function for a GLSL function. There are several if opaque arguments differ in type, as
 * image formats do. */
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

    struct InlinedCall *call; /* NULL unless the body is being inlined; see inline.h */
    uint32_t deep_returns;    /* the inlined returns so far that were inside a loop or switch */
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
    const struct Trial *abandoned; /* the outermost trial that will be rolled back, or NULL */
    uint64_t copy_cost;

    /* See aggregate.c. */
    Map stored_forms;
    uint32_t copied_scalars;
} Emitter;

static inline bool is_relaxed(Precision precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
}

/* The constant value of a condition or selector, so that the dead branch can be dropped; else NULL. Without -O it is
 * always NULL. Dead code then stays, as with glslang, because engines ask which resources a module's code refers to. */
static inline const Constant *known_condition(const Emitter *emitter, Id condition)
{
    return emitter->builder->simplifies ? constant_of(emitter->module, condition) : NULL;
}

typedef Id ExpressionLowerer(Emitter *emitter, const Expression *expression);

#endif
