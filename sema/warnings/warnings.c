#include "sema/warnings/warnings.h"

#include "sema/program/builtin.h"
#include "sema/program/memory_layout.h"
#include "sema/warnings/survey.h"

unsigned argument_use(const Expression *call, uint32_t position)
{
    if (call->kind == EXPRESSION_CALL) {
        const Qualifiers *qualifiers = &call->function->locals.items[position]->qualifiers;
        if (HAS_QUALIFIER(qualifiers, spirv_by_reference) || qualifiers->storage == QUALIFIER_inout)
            return ARGUMENT_IS_READ | ARGUMENT_IS_WRITTEN;
        return qualifiers->storage == QUALIFIER_out ? ARGUMENT_IS_WRITTEN : ARGUMENT_IS_READ;
    }
    unsigned modifiers =
        position < call->builtin->row->parameter_count ? builtin_parameter(call, position)->modifiers : 0;
    if (modifiers & PARAMETER_OUT && !(modifiers & PARAMETER_IN))
        return ARGUMENT_IS_WRITTEN;
    bool writes =
        modifiers & (PARAMETER_OUT | PARAMETER_WRITES) || has_trait(call->operands[position]->type, TRAIT_local);
    return ARGUMENT_IS_READ | (writes ? ARGUMENT_IS_WRITTEN : 0);
}

/* GL_EXT_demote_to_helper_invocation: a helper goes on. Whatever 'discard' becomes, nothing after it counts. */
bool ends_invocation(const Statement *statement)
{
    if (statement->kind == STATEMENT_INSTRUCTION)
        return statement->opcode != SpvOpDemoteToHelperInvocation;
    return statement->kind == STATEMENT_EXPRESSION && statement->expression->kind == EXPRESSION_BUILTIN &&
           statement->expression->builtin->row->traits & TRAIT_terminates;
}

/* With a stack of its own, because a chain of calls may be longer than the C stack is deep. */
static void order_functions(Survey *survey)
{
    typedef struct {
        const Function *function;
        uint32_t next;
    } Visit;
    const Program *program = &survey->unit->program;
    VECTOR(Visit) path = {0};
    bool *is_seen = NEW_ARRAY(survey->arena, bool, program->functions.count);
    FOR_EACH(root, &program->functions) {
        for (const Function *function = *root;;
             function = LAST(&path).function->callees.items[LAST(&path).next++].function) {
            if (function->body && !is_seen[function->index]) {
                is_seen[function->index] = true;
                PUSH(survey->arena, &path, (Visit){function, 0});
            }
            for (; path.count && LAST(&path).next == LAST(&path).function->callees.count; path.count--)
                PUSH(survey->arena, &survey->functions, LAST(&path).function);
            if (!path.count)
                break;
        }
    }
}

/* GL_KHR_vulkan_glsl, 4.11: offsets are worked out from the constants' defaults. */
static void check_offsets(const Survey *survey, const Structure *structure, Map *seen)
{
    if (map_find(seen, (MapKey){(uintptr_t)structure, 0}))
        return;
    map_store(survey->arena, seen, (MapKey){(uintptr_t)structure, 0}, seen);
    const Member *sized = NULL;
    FOR_EACH(member, &structure->members) {
        if (sized && !find_layout(member->qualifiers.layout, LAYOUT_offset) &&
            report_advice(survey->context, WARNING_SPECIALIZED_OFFSET, member->range,
                          "the offset of '%s' will not move when a specialization constant resizes '%s'",
                          member->name->text, sized->name->text))
            report_note(survey->context, sized->range, "put '%s' last, or give what follows it an 'offset'",
                        sized->name->text);
        sized = member->type->contains & CONTAINS_SPECIALIZED_SIZE ? member : NULL;
        if (sized && without_arrays(member->type)->kind == TYPE_STRUCT)
            check_offsets(survey, without_arrays(member->type)->structure, seen);
    }
}

void give_warnings(Unit *unit)
{
    Survey survey = {unit, unit->context, unit->arena};
    order_functions(&survey);
    warn_of_flow(&survey);
    warn_of_uninitialized(&survey);
    warn_of_unused(&survey);
    warn_of_unused_values(&survey);
    warn_of_nonuniformity(&survey);
    Map seen = {0};
    FOR_EACH(note, &unit->blocks)
        if (block_rule(note->block).packing != PACKING_NONE)
            check_offsets(&survey, note->block, &seen);
}
