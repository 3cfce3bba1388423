/* Decides, before any function is lowered, which are lowered in place at each call and which private globals then
 * become SSA values of main. Lowering through the folding builder does the propagation that inlining is for. */
#ifndef SPVGEN_OPTIMIZE_INLINING_H
#define SPVGEN_OPTIMIZE_INLINING_H

#include "sema/program.h"

/* A bit for each of the plan's candidates. */
typedef uint64_t GlobalSet;
enum { MOST_PROMOTED_GLOBALS = 64 };

typedef struct {
    const Function *callee;
    bool is_in_continue;
} CallNote;

typedef struct {
    /* Once the plan is made, these four include the functions that it calls, or those that it inlines. */
    GlobalSet used, written;
    uint32_t size, depth; /* in nodes of the tree */

    uint32_t first_call, end_call;        /* in the plan's `calls` */
    uint32_t call_count, unordered_calls; /* of this function */
    bool is_root, is_inlined;
    bool has_control;   /* any statement that branches or ends the invocation */
    bool returns_early; /* before something that it would otherwise run */
    bool runs_in_continue;
} Summary;

typedef struct {
    Summary *summaries; /* by the function's index */
    VECTOR(CallNote) calls;
    Map loop_calls;
    const Variable *candidates[MOST_PROMOTED_GLOBALS];
    uint32_t candidate_count;
    uint8_t *candidate_numbers; /* by the global's index: one more than its bit, or 0 */
    GlobalSet promoted;
} InliningPlan;

InliningPlan *plan_inlining(Context *context, const Program *program);

/* The promoted globals that the functions called in the loop may write. */
GlobalSet globals_written_by_calls(const InliningPlan *plan, const Statement *loop);

/* Inserting into a larger value copies too much; such a variable stays in memory. */
enum { MOST_PROMOTED_SCALARS = 64 };

/* Drivers have miscompiled these as SSA values, which is why builds such as ggml's turn glslc's optimizer off for them.
 * Their variables are left as the shader wrote them. */
static inline bool is_fragile(const Type *type)
{
    return type->contains & (CONTAINS_GENERIC | 1u << SCALAR_BFLOAT16 | 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3);
}

/* Whether a local or private variable can be an SSA value. */
static inline bool is_promotable(const Context *context, const Variable *variable)
{
    const Type *type = variable->type;
    return !context->options.keep_variables && !variable->needs_memory && !variable->qualifiers.spirv &&
           !(type->contains & (CONTAINS_OPAQUE | CONTAINS_SPECIALIZED_SIZE)) &&
           !is_fragile(type) &&
           (type->scalar_count <= MOST_PROMOTED_SCALARS || !variable->is_assigned);
}

#endif
