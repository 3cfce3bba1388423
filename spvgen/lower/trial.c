#include "spvgen/lower/trial.h"

/* About four megabytes of code. ggml's kernels need well under a tenth of it. */
enum { COPY_BUDGET = 1000 * 1000 };

/* Half of what is left, so that one copy that fails leaves some for the next. */
uint64_t affordable_cost(const Emitter *emitter)
{
    return emitter->copy_cost < COPY_BUDGET ? (COPY_BUDGET - emitter->copy_cost) / 2 : 0;
}

void begin_trial(Emitter *emitter, Trial *trial, TrialKind kind, uint64_t most_cost)
{
    uint64_t start = emitter->module->cost, limit = kind == TRIAL_ONLY_CALL ? UINT64_MAX : start + most_cost;
    Trial *outer = emitter->trial;
    *trial = (Trial){.outer = outer,
                     .kind = kind,
                     .start = start,
                     .limit = limit,
                     .least_limit = outer && outer->least_limit < limit ? outer->least_limit : limit,
                     .mark = mark_builder(emitter->builder),
                     .outer_checkpoint = enter_construct(&emitter->ssa),
                     .debug_local_count = emitter->builder->code->debug_locals.count,
                     .copied_scalars = emitter->copied_scalars};
    emitter->trial = trial;
}

bool end_trial(Emitter *emitter, Trial *trial)
{
    bool stays = !is_abandoned(emitter);
    bool is_paid_by_outer = trial->outer && trial->outer->least_limit != UINT64_MAX;
    if (!is_paid_by_outer && (trial->kind != TRIAL_ONLY_CALL || !stays))
        emitter->copy_cost += emitter->module->cost - trial->start;
    emitter->trial = trial->outer;
    /* a trial is bounded by the budget, so it does not count against aggregate.c's limit */
    emitter->copied_scalars = trial->copied_scalars;
    if (stays) {
        commit_construct(&emitter->ssa, trial->outer_checkpoint);
        return true;
    }
    abandon_construct(&emitter->ssa, trial->outer_checkpoint);
    rewind_builder(emitter->builder, trial->mark);
    emitter->builder->code->debug_locals.count = trial->debug_local_count;
    if (emitter->abandoned == trial)
        emitter->abandoned = NULL;
    return false;
}

void abandon_trial(Emitter *emitter, const Trial *trial)
{
    for (const Trial *outer = trial->outer; outer; outer = outer->outer)
        if (outer == emitter->abandoned)
            return;
    emitter->abandoned = trial;
}

void abandon_unrolling(Emitter *emitter)
{
    for (const Trial *trial = emitter->trial; trial; trial = trial->outer)
        if (trial->kind == TRIAL_LOOP)
            abandon_trial(emitter, trial);
}

void abandon_costly_trials(Emitter *emitter)
{
    for (const Trial *trial = emitter->trial; trial; trial = trial->outer)
        if (emitter->module->cost > trial->limit)
            abandon_trial(emitter, trial);
}
