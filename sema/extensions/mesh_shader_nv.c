/* GL_NV_mesh_shader: task memory, which is written as an output block but is laid out like a buffer, and the rules that
 * this extension adds to those of its successor. */
#include "sema/analyzer/rules.h"
#include "sema/interface/stage_variable.h"
#include "sema/qualifiers/layout.h"
#include "sema/qualifiers/qualifier.h"
#include "sema/resources/storage.h"

static const Variable **task_memory_of(Unit *unit)
{
    return EXTENSION_STATE(unit, NV_mesh_shader, const Variable *);
}

static void check_task_members(Sema *sema, Structure *block)
{
    FOR_EACH(member, &block->members) {
        if (member->type->contains & 1u << SCALAR_BOOL)
            report_error(sema->context, member->range,
                         "'%s' is task memory, so it cannot be or hold a 'bool': use a 'uint'", member->name->text);
        ignore_qualifiers(sema, &member->qualifiers,
                          qualifiers_of_group(GROUP_INTERPOLATION) | QUALIFIER_BIT(centroid) | QUALIFIER_BIT(sample) |
                              QUALIFIER_BIT(invariant),
                          "task memory");
        restrict_qualifiers(sema, &member->qualifiers, ~stage_qualifiers() | QUALIFIERS_per_task, "task memory");
        refuse_layout(sema, &member->qualifiers, LAYOUT_location, "a member of task memory");
        refuse_layout(sema, &member->qualifiers, LAYOUT_component, "a member of task memory");
    }
}

/* 4.3.4 and 4.3.6. It takes no locations, so it is no part of the stage's list of inputs and outputs. */
static void check_task_memory(Sema *sema, Variable *variable)
{
    Context *context = sema->context;
    const Variable **first = task_memory_of(sema->unit);
    const char *name = interface_name(variable);
    if (is_output(variable) != (context->stage == STAGE_TASK)) {
        report_error(context, variable->range, "in a %s shader, 'taskNV' goes with '%s'",
                     stage_description(context->stage), is_output(variable) ? "in" : "out");
    } else if (!block_of(variable->type)) {
        report_error(context, variable->range, "'taskNV' is only for a block: put '%s' in one", name);
    } else if (*first) {
        report_error(context, variable->range, "a shader can have only one 'taskNV' block: merge '%s' into '%s'", name,
                     interface_name(*first));
        report_note(context, (*first)->range, "the first is here");
    } else {
        *first = variable;
        restrict_qualifiers(sema, &variable->qualifiers, ~stage_qualifiers() | QUALIFIERS_per_task, "task memory");
        check_task_members(sema, block_of(variable->type));
        variable->assigned->location = as_written(&variable->qualifiers, LAYOUT_location);
    }
}

const QualifierRules task_memory_qualifier = {check_task_memory};

static void refuse_memory_layout(Unit *unit, const LayoutSetting *setting)
{
    for (; setting; setting = setting->next) {
        LayoutName group = setting->row->group;
        if (group == LAYOUT_packing || group == LAYOUT_matrix_order || group == LAYOUT_offset || group == LAYOUT_align)
            report_error(unit->context, setting->range, "among inputs and outputs, '%s' is only for a 'taskNV' block",
                         setting_name(setting));
    }
}

/* 7.1: a shader writes an output either for each view or for all. The two have one name, but for the suffix. */
static void check_single_view(Unit *unit, const Structure *block, const Member *member)
{
    size_t length = member->name->length - strlen("PerViewNV");
    FOR_EACH(single, &block->members)
        if (single->is_used && single->name->length == length &&
            strncmp(single->name->text, member->name->text, length) == 0)
            report_pedantic(unit->context, member->range, "a shader cannot use both '%s' and '%s': keep one of them",
                            member->name->text, single->name->text);
}

void link_older_mesh_shader(Unit *unit)
{
    Context *context = unit->context;
    if ((context->stage != STAGE_TASK && context->stage != STAGE_MESH) ||
        !is_extension_requested(context, EXTENSION_NV_mesh_shader, unit->program.end.begin))
        return;
    if (unit->program.main && is_extension_requested(context, EXTENSION_EXT_mesh_shader, unit->program.end.begin))
        report_error(context, unit->program.main->range,
                     "a %s shader cannot enable both GL_EXT_mesh_shader and GL_NV_mesh_shader: keep one of them",
                     stage_description(context->stage));
    FOR_EACH(variable, &unit->stage.interface) {
        const Structure *block = block_of((*variable)->type);
        if (!block)
            continue;
        refuse_memory_layout(unit, (*variable)->qualifiers.layout);
        FOR_EACH(member, &block->members) {
            refuse_memory_layout(unit, member->qualifiers.layout);
            if (member->builtin && member->is_used && member->builtin->qualifiers & QUALIFIERS_per_view)
                check_single_view(unit, block, member);
        }
    }
}
