#include "spvgen/lower/inline.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/function.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/selection.h"
#include "spvgen/lower/statement.h"
#include "spvgen/lower/trial.h"
#include "spvgen/lower/variable.h"

/* Drivers make worse code of calls, so -O inlines whatever the budget allows. With -Os a copy may cost this much. */
enum { MOST_COST_FOR_SIZE = 100 };

/* About what a call costs, and each of its arguments. A copy that costs no more needs no budget. */
enum { CALL_COST = 16 };

/* Lowering recurses into an inlined body, so this bounds the C stack. */
enum { DEEPEST_INLINED_CALL = 96 };

typedef struct InlinedCall {
    Place result, has_returned;
    Join *return_target; /* the merge block of the switch, if there is one */
} InlinedCall;

static void set_has_returned(Emitter *emitter, bool value)
{
    store_place(emitter, &emitter->frame->call->has_returned, scalar_constant_id(emitter->module, SCALAR_BOOL, value));
}

static void lower_in_switch(Emitter *emitter, Frame *frame)
{
    frame->call->has_returned = scratch_place(emitter, SCALAR_TYPE(BOOL));
    set_has_returned(emitter, false);
    Checkpoint outer = enter_control(emitter);
    Join merge = new_join(&emitter->ssa);
    frame->break_target = frame->call->return_target = &merge;
    uint32_t outer_region = begin_only_case(emitter, &merge);
    lower_statements(emitter, frame->function->body);
    jump(&emitter->ssa, &merge);
    end_region(emitter->builder, outer_region);
    leave_control(emitter, outer, &merge);
    frame->break_target = frame->call->return_target = NULL;
}

/* `values` gets the result, and then the final value of each parameter that is copied out. */
static void lower_inlined(Emitter *emitter, const Function *function, const Id *arguments, Id *values)
{
    InlinedCall call = {0};
    Frame *caller = emitter->frame, frame = new_frame(emitter, function);
    frame.call = &call;
    emitter->frame = &frame;
    uint32_t call_site = begin_debug_scope(emitter->builder, function->range.begin, function);
    if (function->result != VOID_TYPE) /* one return needs no phi, whatever its type */
        call.result = (frame.usage->return_count > 1 ? scratch_place : new_slot_place)(emitter, function->result);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        if (is_passed_by_pointer(parameter))
            bind_parameter(emitter, parameter, arguments[i], false);
        else
            initialize_local(emitter, parameter, arguments[i]);
    }
    FunctionState *state = &emitter->functions[function->index];
    if (!state->was_inlined)
        state->returns_early = frame.usage->returns_early;
    state->was_inlined = true;
    if (state->returns_early)
        lower_in_switch(emitter, &frame);
    else
        lower_statements(emitter, function->body);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        Place place = is_copied_out(parameter) ? variable_place(emitter, parameter) : (Place){0};
        values[1 + i] = place.type ? load_place(emitter, &place) : arguments[i];
    }
    values[0] = function->result == VOID_TYPE ? 0 : load_place(emitter, &call.result);
    end_debug_scope(emitter->builder, call_site);
    emitter->frame = caller;
}

static bool may_inline(const Emitter *emitter, const Function *function)
{
    const Options *options = &emitter->context->options;
    const FunctionState *state = &emitter->functions[function->index];
    return options->optimization && !options->keep_uncalled && function->body &&
           function->control != SpvFunctionControlDontInlineMask && emitter->depth <= DEEPEST_INLINED_CALL &&
           !state->is_too_costly && !(emitter->is_in_continue && state->branches);
}

static uint64_t most_cost(const Emitter *emitter, const Function *function)
{
    uint64_t most = affordable_cost(emitter), call_cost = (uint64_t)CALL_COST * (1 + function->parameter_count);
    if (emitter->context->options.optimization == OPTIMIZE_SIZE && most > MOST_COST_FOR_SIZE)
        most = MOST_COST_FOR_SIZE;
    return most > call_cost ? most : call_cost;
}

bool inline_call(Emitter *emitter, const Function *function, Id *arguments, Id *result)
{
    if (!emitter->builder->block || is_abandoned(emitter) || !may_inline(emitter, function))
        return false;
    FunctionState *state = &emitter->functions[function->index];
    bool is_only_call = emitter->usage.functions[function->index].call_count == 1;
    Id *values = arena_reserve(emitter->arena, (1 + function->parameter_count) * sizeof(Id));
    Trial trial;
    begin_trial(emitter, &trial, is_only_call ? TRIAL_ONLY_CALL : TRIAL_CALL, most_cost(emitter, function));
    lower_inlined(emitter, function, arguments, values);
    state->is_too_costly = emitter->module->cost > trial.limit;
    /* SPIR-V, 2.11.3: every path through a continue construct reaches its back edge, which a 'discard' does not. */
    if (emitter->is_in_continue && emitter->builder->block != trial.mark.block) {
        state->branches = true;
        abandon_trial(emitter, &trial);
    }
    if (!end_trial(emitter, &trial))
        return false;
    *result = values[0];
    memcpy(arguments, values + 1, function->parameter_count * sizeof(Id));
    return true;
}

void return_from_inlined(Emitter *emitter, Id value)
{
    Frame *frame = emitter->frame;
    if (value)
        store_place(emitter, &frame->call->result, value);
    if (!frame->call->return_target)
        return;
    if (frame->break_target != frame->call->return_target) {
        set_has_returned(emitter, true);
        frame->deep_returns++;
    }
    jump(&emitter->ssa, frame->break_target);
}

void resume_return(Emitter *emitter)
{
    Frame *frame = emitter->frame;
    Id has_returned = load_place(emitter, &frame->call->has_returned);
    const Constant *known = constant_of(emitter->module, has_returned);
    if (known && known->bits[0])
        jump(&emitter->ssa, frame->break_target);
    if (known || !emitter->builder->block)
        return;
    Selection selection;
    begin_selection(emitter, &selection, has_returned, false, SpvSelectionControlMaskNone);
    jump(&emitter->ssa, frame->break_target);
    end_selection(emitter, &selection);
    set_has_returned(emitter, false);
}
