#include "spvgen/lower/selection.h"

#include "spvgen/lower/trial.h"

Checkpoint enter_control(Emitter *emitter)
{
    if (++emitter->control_depth > MOST_NESTED_CONTROL && emitter->trial)
        abandon_trial(emitter, emitter->trial);
    else if (emitter->control_depth > MOST_NESTED_CONTROL)
        report_fatal(emitter->context, emitter->frame->function->range,
                     "control flow in '%s' nests deeper than SPIR-V's limit of %d",
                     emitter->frame->function->name->text, MOST_NESTED_CONTROL);
    return enter_construct(&emitter->ssa);
}

void leave_control(Emitter *emitter, Checkpoint outer, Join *merge)
{
    emitter->control_depth--;
    leave_construct(&emitter->ssa, outer);
    if (!place_join(&emitter->ssa, merge))
        terminate(emitter->builder, SpvOpUnreachable, NULL, 0);
}

uint32_t begin_only_case(Emitter *emitter, const Join *merge)
{
    Builder *builder = emitter->builder;
    Id body = new_label(builder);
    EMIT(builder, SpvOpSelectionMerge, 0, merge->label, SpvSelectionControlMaskNone);
    terminate(builder, SpvOpSwitch, OPERANDS(uint_id(emitter->module, 0), body));
    place_label(builder, body);
    return begin_region(builder);
}

void begin_selection(Emitter *emitter, Selection *selection, Id condition, bool has_second_arm, uint32_t control)
{
    Ssa *ssa = &emitter->ssa;
    Builder *builder = emitter->builder;
    Id first = new_label(builder);
    *selection = (Selection){.outer = enter_control(emitter)};
    if (has_second_arm)
        selection->second = new_join(ssa);
    selection->merge = new_join(ssa);
    Join *when_false = has_second_arm ? &selection->second : &selection->merge;
    add_edge(ssa, when_false);
    EMIT(builder, SpvOpSelectionMerge, 0, selection->merge.label, control);
    terminate(builder, SpvOpBranchConditional, OPERANDS(condition, first, when_false->label));
    place_label(builder, first);
    selection->outer_region = begin_region(builder);
}

void begin_second_arm(Emitter *emitter, Selection *selection)
{
    jump(&emitter->ssa, &selection->merge);
    end_region(emitter->builder, selection->outer_region);
    begin_region(emitter->builder);
    place_join(&emitter->ssa, &selection->second);
}

void end_selection(Emitter *emitter, Selection *selection)
{
    jump(&emitter->ssa, &selection->merge);
    end_region(emitter->builder, selection->outer_region);
    leave_control(emitter, selection->outer, &selection->merge);
}
