#include "spvgen/lower/unroll.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/statement.h"

typedef enum { VERDICT_UNKNOWN, VERDICT_ENDS, VERDICT_GOES_ON } Verdict;

static Verdict test_condition(Emitter *emitter, const Statement *loop)
{
    const Constant *known = constant_of(emitter->module, lower_value(emitter, loop->expression));
    return !known ? VERDICT_UNKNOWN : known->bits[0] ? VERDICT_GOES_ON : VERDICT_ENDS;
}

/* What is lowered in a rehearsal is outside any block, where nothing is emitted, and its assignments are undone. */
typedef struct {
    Id block;
    Checkpoint outer;
} Rehearsal;

static Rehearsal begin_rehearsal(Emitter *emitter)
{
    Id block = emitter->builder->block;
    emitter->builder->block = 0;
    return (Rehearsal){block, enter_construct(&emitter->ssa)};
}

static void end_rehearsal(Emitter *emitter, Rehearsal rehearsal)
{
    abandon_construct(&emitter->ssa, rehearsal.outer);
    emitter->builder->block = rehearsal.block;
}

/* Returns whether the loop ends within the budget. The rehearsal is paid for too. */
static bool count_trips(Emitter *emitter, const Statement *loop, const Unrollable *plan, uint32_t *trips)
{
    Rehearsal rehearsal = begin_rehearsal(emitter);
    uint32_t most = (MOST_UNROLLED_NODES - emitter->unrolled_nodes) / plan->size;
    Verdict verdict;
    for (*trips = 0;
         (verdict = test_condition(emitter, loop)) == VERDICT_GOES_ON && *trips < most && *trips < MOST_TRIPS; ++*trips)
        for (uint32_t i = 0; i < plan->counting->step_count; i++)
            lower_for_effect(emitter, plan->counting->steps[i]);
    end_rehearsal(emitter, rehearsal);
    emitter->unrolled_nodes += *trips * (verdict == VERDICT_ENDS ? plan->size : 1);
    return verdict == VERDICT_ENDS;
}

/* The condition must not take effect yet: if the other trips are left to a loop, that begins by testing it. */
static Verdict foresee_condition(Emitter *emitter, const Statement *loop)
{
    Rehearsal rehearsal = begin_rehearsal(emitter);
    Verdict verdict = test_condition(emitter, loop);
    end_rehearsal(emitter, rehearsal);
    return verdict;
}

/* The slots of a trip's own variables end with it. A later loop would otherwise give them phis, of values that need not
 * reach it. */
static void forget_body_locals(Frame *frame, const Statement *loop, const Counting *counting)
{
    const FunctionUsage *usage = frame->usage;
    for (uint32_t i = usage->loops[loop->loop.index].first; i < usage->loops[loop->loop.index].end; i++) {
        const Variable *variable = usage->writes.items[i];
        if (!variable->is_global && variable->index >= counting->local_count &&
            frame->homes[variable->index].kind != HOME_MEMORY)
            frame->homes[variable->index] = (Home){HOME_NONE, 0};
    }
}

/* The count is only an estimate, since the body may write the counter too. Each trip tests the condition itself. What
 * the loops inside cost shows only once a trip has been lowered, and may leave the other trips to a loop. */
bool unroll_loop(Emitter *emitter, const Statement *loop)
{
    const Unrollable *plan = map_find(&emitter->plan->unrollable, (MapKey){(uintptr_t)loop, 0});
    uint32_t trips;
    if (!plan || !count_trips(emitter, loop, plan, &trips))
        return false;
    bool has_effect = plan->counting->condition_has_effect;
    for (uint64_t inner_nodes = 0; emitter->builder->block; trips--) {
        Verdict verdict = has_effect ? foresee_condition(emitter, loop) : test_condition(emitter, loop);
        uint32_t earlier_nodes = emitter->unrolled_nodes;
        bool can_go_on = trips && inner_nodes * trips <= MOST_UNROLLED_NODES - earlier_nodes;
        if (verdict == VERDICT_UNKNOWN || (verdict == VERDICT_GOES_ON && !can_go_on))
            return false;
        if (has_effect)
            lower_for_effect(emitter, loop->expression);
        if (verdict == VERDICT_ENDS)
            break;
        lower_statements(emitter, loop->body);
        forget_body_locals(emitter->frame, loop, plan->counting);
        locate(emitter->builder, loop->range);
        if (loop->loop.step && emitter->builder->block)
            lower_for_effect(emitter, loop->loop.step);
        inner_nodes = emitter->unrolled_nodes - earlier_nodes;
    }
    return true;
}
