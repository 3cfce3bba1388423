/* GL_KHR_compute_shader_derivatives and its NV forerunner: derivatives among the invocations of a workgroup. */
#include "sema/analyzer/rules.h"

/* 4.4.1.4: the workgroup must divide into groups of four. After an error, a size may have been dropped. */
void link_derivative_group(Unit *unit)
{
    const LayoutSetting *group = shader_layout(unit, LAYOUT_derivative_group);
    const Expression *size = unit->program.workgroup_size;
    unit->program.has_derivatives = true;
    if (unit->context->error_count)
        return;
    uint32_t sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) /* a specialized size is assumed to fit */
        sizes[axis] =
            size->operands[axis]->constness == CONSTNESS_SPECIALIZED ? 4 : (uint32_t)size->constant->bits[axis];
    if (group->row->enumerant == SpvExecutionModeDerivativeGroupQuadsKHR && (sizes[0] % 2 || sizes[1] % 2))
        report_error(unit->context, group->range, "'%s' needs 'local_size_x' and 'local_size_y' to be even",
                     setting_name(group));
    else if (sizes[0] * sizes[1] * sizes[2] % 4)
        report_error(unit->context, group->range, "'%s' needs a workgroup of a multiple of 4 invocations",
                     setting_name(group));
}

/* The NV extension may go without a derivative group, but the KHR one needs one in a compute shader. */
void link_derivative_need(Unit *unit)
{
    const Expression *derivative = unit->stage.first_derivative;
    if (unit->context->stage == STAGE_COMPUTE && !unit->program.has_derivatives && !unit->context->error_count &&
        !is_library(&unit->program) &&
        is_extension_requested(unit->context, EXTENSION_KHR_compute_shader_derivatives, unit->program.end.begin))
        report_error(unit->context, derivative ? derivative->range : unit->program.main->range,
                     "GL_KHR_compute_shader_derivatives needs 'layout(derivative_group_quadsKHR) in' or "
                     "'layout(derivative_group_linearKHR) in'");
}
