/* Decides, before any function is lowered, which are lowered in place at each call and which private globals then
 * become SSA values of main. Lowering through the folding builder does the propagation that inlining is for. */
#ifndef SPVGEN_ANALYSIS_INLINING_H
#define SPVGEN_ANALYSIS_INLINING_H

#include "spvgen/analysis/usage.h"

/* A bit for each of the plan's candidates. */
typedef uint64_t GlobalSet;
enum { MOST_PROMOTED_GLOBALS = 64 };

typedef struct {
    const Function *callee;
    bool is_in_continue;
} CallNote;

typedef struct {
    /* Once the plan is made, these five include the functions that it calls, or those that it inlines. */
    GlobalSet used, written;
    uint32_t size, depth;        /* in nodes of the tree */
    bool uses_specialized_array; /* a private global whose size is specialized */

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

InliningPlan *plan_inlining(Context *context, const Program *program, const Usage *usage);

bool is_promoted_global(const InliningPlan *plan, const Variable *variable);

/* The promoted globals that the functions called in the loop may write. */
GlobalSet globals_written_by_calls(const InliningPlan *plan, const Statement *loop);

#endif
