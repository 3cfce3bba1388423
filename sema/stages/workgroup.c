/* The size of a workgroup (GLSL 4.60, 4.4.1.4), which compute, task and mesh shaders have. */
#include "sema/expressions/expression.h"
#include "sema/stages/interface.h"

static const LayoutName size_names[] = {LAYOUT_local_size_x, LAYOUT_local_size_y, LAYOUT_local_size_z};
static const LayoutName size_id_names[] = {LAYOUT_local_size_x_id, LAYOUT_local_size_y_id, LAYOUT_local_size_z_id};

static void check_size_limit(Sema *sema, const LayoutSetting *setting, uint32_t axis)
{
    Stage stage = sema->context->stage;
    if (stage == STAGE_COMPUTE)
        check_setting_limit(sema, setting, "gl_MaxComputeWorkGroupSize", axis);
    else
        check_setting_limit(sema, setting,
                            arena_format(sema->arena, "gl_Max%sWorkGroupSize%c_EXT",
                                         stage == STAGE_TASK ? "Task" : "Mesh", "XYZ"[axis]),
                            0);
}

void check_workgroup_setting(Sema *sema, const LayoutSetting *setting)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_size = setting->row->name == size_names[axis];
        bool changes_size = is_size ? setting->value != 1 : setting->row->name == size_id_names[axis];
        if (changes_size && sema->stage.uses_workgroup_size) {
            report_error(sema->context, setting->range, "'%s' must come before every use of 'gl_WorkGroupSize'",
                         setting_name(setting));
            report_note(sema->context, sema->stage.workgroup_size_use, "it is used here");
        } else if (is_size) {
            check_size_limit(sema, setting, axis);
        }
    }
}

static Expression *workgroup_dimension(Sema *sema, uint32_t axis, Range range)
{
    const LayoutSetting *size = shader_layout(sema, size_names[axis]), *id = shader_layout(sema, size_id_names[axis]);
    Expression *value =
        literal_expression(sema, scalar_constant(sema->arena, SCALAR_UINT, size ? size->value : 1), range);
    if (!id)
        return value;
    Variable **constant = &sema->stage.workgroup_constants[axis];
    if (!*constant) {
        *constant = new_variable(sema, NULL, id->range, value->type, (Qualifiers){.words = QUALIFIER_BIT(const)}, true);
        (*constant)->constness = CONSTNESS_SPECIALIZED;
        add_layout(sema, &(*constant)->qualifiers, "constant_id", id->value, id->range);
    }
    (*constant)->initializer = value;
    return variable_expression(sema, *constant, range);
}

static Expression *workgroup_size(Sema *sema, Range range)
{
    Expression *dimensions[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        dimensions[axis] = workgroup_dimension(sema, axis, range);
    return construct(sema, vector_type(SCALAR_UINT, 3), (Arguments){dimensions, 3, false}, range);
}

Expression *use_workgroup_size(Sema *sema, Range range)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (shader_layout(sema, size_names[axis]) || shader_layout(sema, size_id_names[axis])) {
            sema->stage.uses_workgroup_size = true;
            sema->stage.workgroup_size_use = range;
            return workgroup_size(sema, range);
        }
    return expression_error(sema, range,
                            "'gl_WorkGroupSize' is used before 'layout(local_size_x = ...) in' declares it");
}

/* GL_NV_compute_shader_derivatives, 4.4.1.4: the workgroup must divide into groups of four. */
static void check_derivative_group(Sema *sema, const LayoutSetting *group, const Expression *size)
{
    uint32_t sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) /* a specialized size is assumed to fit */
        sizes[axis] = shader_layout(sema, size_id_names[axis]) ? 4 : (uint32_t)size->constant->bits[axis];
    if (group->row->enumerant == SpvExecutionModeDerivativeGroupQuadsKHR && (sizes[0] % 2 || sizes[1] % 2))
        report_error(sema->context, group->range, "'%s' needs 'local_size_x' and 'local_size_y' to be even",
                     setting_name(group));
    else if (sizes[0] * sizes[1] * sizes[2] % 4)
        report_error(sema->context, group->range, "'%s' needs a workgroup of a multiple of 4 invocations",
                     setting_name(group));
}

/* The NV extension may go without a derivative group, but the KHR one needs one in a compute shader. */
void finish_workgroup(Sema *sema)
{
    const LayoutSetting *group = shader_layout(sema, LAYOUT_derivative_group);
    const Expression *derivative = sema->stage.first_derivative;
    bool is_compute = sema->context->stage == STAGE_COMPUTE;
    sema->program->workgroup_size = workgroup_size(sema, sema->program->end);
    if (sema->context->error_count) /* a size or the group may have been dropped */
        return;
    if (group)
        check_derivative_group(sema, group, sema->program->workgroup_size);
    else if (is_compute &&
             is_extension_enabled(sema->context, EXTENSION_KHR_compute_shader_derivatives, sema->program->end.begin))
        report_error(sema->context, derivative ? derivative->range : sema->program->main->range,
                     "GL_KHR_compute_shader_derivatives needs 'layout(derivative_group_quadsKHR) in' or "
                     "'layout(derivative_group_linearKHR) in'");
}
