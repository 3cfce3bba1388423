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

/* Runs the condition and the step alone, outside any block, where nothing is emitted. Returns whether the loop ends
 * within the budget. The rehearsal is paid for too. */
static bool count_trips(Emitter *emitter, const Statement *loop, const Unrollable *plan, uint32_t *trips)
{
    Builder *builder = emitter->builder;
    Id block = builder->block;
    builder->block = 0;
    Checkpoint outer = enter_construct(&emitter->ssa);
    uint32_t most = (MOST_UNROLLED_NODES - emitter->unrolled_nodes) / plan->size;
    Verdict verdict;
    for (*trips = 0;
         (verdict = test_condition(emitter, loop)) == VERDICT_GOES_ON && *trips < most && *trips < MOST_TRIPS; ++*trips)
        lower_for_effect(emitter, plan->advance);
    abandon_construct(&emitter->ssa, outer);
    builder->block = block;
    emitter->unrolled_nodes += *trips * (verdict == VERDICT_ENDS ? plan->size : 1);
    return verdict == VERDICT_ENDS;
}

/* The count is only an estimate, since the body may write the counter too. Each trip tests the condition itself. What
 * the loops inside cost shows only once a trip has been lowered, and may leave the other trips to a loop. */
bool unroll_loop(Emitter *emitter, const Statement *loop)
{
    const Unrollable *plan = map_find(&emitter->plan->unrollable, (MapKey){(uintptr_t)loop, 0});
    uint32_t trips;
    if (!plan || !count_trips(emitter, loop, plan, &trips))
        return false;
    for (uint64_t inner_nodes = 0; emitter->builder->block; trips--) {
        Verdict verdict = test_condition(emitter, loop);
        uint32_t earlier_nodes = emitter->unrolled_nodes;
        if (verdict != VERDICT_GOES_ON || !trips || inner_nodes * trips > MOST_UNROLLED_NODES - earlier_nodes)
            return verdict == VERDICT_ENDS;
        lower_statements(emitter, loop->body);
        locate(emitter->builder, loop->range);
        if (loop->loop.step && emitter->builder->block)
            lower_for_effect(emitter, loop->loop.step);
        inner_nodes = emitter->unrolled_nodes - earlier_nodes;
    }
    return true;
}
