#include "spvgen/analysis/plan.h"

Plan make_plan(Context *context, const Program *program, bool predicts_indices)
{
    Plan plan = {find_usage(context->arena, program)};
    if (!context->options.optimization)
        return plan;
    InliningPlan *inlining = plan_inlining(context, program, &plan.usage);
    if (plan.usage.has_marked_loop || plan.usage.has_indexed_variable)
        plan.unrollable = plan_unrolling(context->arena, program, inlining, &plan.usage, predicts_indices);
    for (uint32_t i = 0; i < inlining->candidate_count; i++)
        if (plan.usage.addresses[inlining->candidates[i]->index])
            inlining->promoted &= ~((GlobalSet)1 << i);
    plan.inlining = inlining;
    plan.splits_aggregates = plan.tracks_buffers = true;
    return plan;
}
