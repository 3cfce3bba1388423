#include "spvgen/lower/inline.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/function.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/selection.h"
#include "spvgen/lower/statement.h"
#include "spvgen/lower/type.h"
#include "spvgen/lower/variable.h"

static void lower_in_switch(Emitter *emitter, Frame *frame)
{
    Builder *builder = emitter->builder;
    Id no = scalar_constant_id(emitter->module, SCALAR_BOOL, false);
    frame->has_returned = new_slot(&emitter->ssa, type_of(emitter->module, no));
    write_slot(&emitter->ssa, frame->has_returned, no);
    Checkpoint outer = enter_control(emitter);
    Join merge = new_join(&emitter->ssa);
    frame->break_target = frame->return_target = &merge;
    uint32_t outer_region = begin_only_case(emitter, &merge);
    lower_statements(emitter, frame->function->body);
    jump(&emitter->ssa, &merge);
    end_region(builder, outer_region);
    leave_control(emitter, outer, &merge);
    frame->break_target = frame->return_target = NULL;
}

Id lower_inlined(Emitter *emitter, const Function *function, Id *arguments)
{
    Frame *caller = emitter->frame, frame = new_frame(emitter, function);
    emitter->frame = &frame;
    uint32_t call_site = begin_debug_scope(emitter->builder, function->range.begin, function);
    frame.is_inlined = true;
    frame.result = new_slot(&emitter->ssa, type_id(emitter, function->result));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        if (is_passed_by_pointer(parameter))
            frame.homes[i] = (Home){HOME_MEMORY, arguments[i]};
        else
            initialize_local(emitter, parameter, arguments[i]);
    }
    if (emitter->builder->block && emitter->plan->inlining->summaries[function->index].returns_early)
        lower_in_switch(emitter, &frame);
    else
        lower_statements(emitter, function->body);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (!is_copied_out(function->locals.items[i]))
            continue;
        Place place = variable_place(emitter, function->locals.items[i]);
        arguments[i] = load_place(emitter, &place);
    }
    end_debug_scope(emitter->builder, call_site);
    emitter->frame = caller;
    return function->result == VOID_TYPE ? 0 : read_slot(&emitter->ssa, frame.result);
}

void return_from_inlined(Emitter *emitter, Id value)
{
    Frame *frame = emitter->frame;
    if (value)
        write_slot(&emitter->ssa, frame->result, value);
    if (!frame->return_target)
        return;
    if (frame->break_target != frame->return_target) {
        write_slot(&emitter->ssa, frame->has_returned, scalar_constant_id(emitter->module, SCALAR_BOOL, true));
        frame->deep_returns++;
    }
    jump(&emitter->ssa, frame->break_target);
}

void resume_return(Emitter *emitter)
{
    Frame *frame = emitter->frame;
    Id has_returned = read_slot(&emitter->ssa, frame->has_returned);
    const Constant *known = constant_of(emitter->module, has_returned);
    if (known && known->bits[0])
        jump(&emitter->ssa, frame->break_target);
    if (known || !emitter->builder->block)
        return;
    Selection selection;
    begin_selection(emitter, &selection, has_returned, false, SpvSelectionControlMaskNone);
    jump(&emitter->ssa, frame->break_target);
    end_selection(emitter, &selection);
    write_slot(&emitter->ssa, frame->has_returned, scalar_constant_id(emitter->module, SCALAR_BOOL, false));
}
