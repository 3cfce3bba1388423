#include "spvgen/analysis/plan.h"

Plan make_plan(Context *context, const Program *program)
{
    bool optimizes = context->options.optimization;
    Plan plan = {find_usage(context->arena, program), NULL, optimizes, optimizes};
    if (optimizes)
        plan.inlining = plan_inlining(context, program, &plan.usage);
    return plan;
}
