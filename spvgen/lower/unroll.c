#include "spvgen/lower/unroll.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/statement.h"
#include "spvgen/lower/trial.h"

enum { MOST_TRIPS = 1024 };

/* Whether the loop's step, or else its last statement, scales a variable, as in 'stride >>= 1'. */
static bool scales_counter(const Statement *loop)
{
    const Expression *step = loop->loop.step;
    for (const Statement *statement = loop->body; statement && !loop->loop.step; statement = statement->next)
        step = statement->kind == STATEMENT_EXPRESSION ? statement->expression : NULL;
    return step && step->kind == EXPRESSION_ASSIGN &&
           (is_shift(step->operation) || step->operation == TOKEN_STAR || step->operation == TOKEN_SLASH);
}

/* A reduction over shared memory spends its time at its barriers, and copies would only make it large. */
static bool is_barrier_reduction(const Emitter *emitter, const Statement *loop, const Trial *trial)
{
    const Instructions *code = &emitter->builder->code->body;
    for (uint32_t i = scales_counter(loop) ? trial->mark.instruction_count : code->count; i < code->count; i++)
        if (code->items[i]->opcode == SpvOpControlBarrier)
            return true;
    return false;
}

static void lower_trips(Emitter *emitter, const Statement *loop, const Trial *trial)
{
    for (uint32_t trip = 0; emitter->builder->block && !is_abandoned(emitter); trip++) {
        if (trip || !loop->loop.tests_last) {
            const Constant *condition = constant_of(emitter->module, lower_loop_condition(emitter, loop));
            if (condition && !condition->bits[0])
                return;
            if (!condition || trip == MOST_TRIPS || (trip == 1 && is_barrier_reduction(emitter, loop, trial))) {
                abandon_trial(emitter, trial);
                return;
            }
        }
        lower_statements(emitter, loop->body);
        locate(emitter->builder, loop->range);
        if (loop->loop.step && emitter->builder->block)
            lower_for_effect(emitter, loop->loop.step);
    }
}

bool unroll_loop(Emitter *emitter, const Statement *loop)
{
    bool is_marked = loop->control && loop->control->mask & SpvLoopControlUnrollMask;
    if (!is_marked || !loop->expression || !emitter->promotes || !affordable_cost(emitter))
        return false;
    Frame *frame = emitter->frame, outer = *frame;
    frame->break_target = frame->continue_target = NULL;
    Trial trial;
    begin_trial(emitter, &trial, TRIAL_LOOP, affordable_cost(emitter));
    lower_trips(emitter, loop, &trial);
    *frame = outer;
    return end_trial(emitter, &trial);
}
