#include "sema/interface/workgroup.h"

#include "sema/analyzer/rules.h"
#include "sema/folding/fold.h"

static const LayoutName size_names[] = {LAYOUT_local_size_x, LAYOUT_local_size_y, LAYOUT_local_size_z};
static const LayoutName size_id_names[] = {LAYOUT_local_size_x_id, LAYOUT_local_size_y_id, LAYOUT_local_size_z_id};

bool check_workgroup_setting(Sema *sema, const LayoutSetting *setting)
{
    for (uint32_t axis = 0; axis < 3 && sema->unit->stage.uses_workgroup_size; axis++)
        if (setting->row->name == size_names[axis] ? setting->value != 1 : setting->row->name == size_id_names[axis]) {
            report_error(sema->context, setting->range, "'%s' must come before every use of 'gl_WorkGroupSize'",
                         setting_name(setting));
            report_note(sema->context, sema->unit->stage.workgroup_size_use, "it is used here");
            return false;
        }
    return true;
}

static Expression *workgroup_dimension(Unit *unit, uint32_t axis, Range range)
{
    const LayoutSetting *size = shader_layout(unit, size_names[axis]), *id = shader_layout(unit, size_id_names[axis]);
    Expression *value =
        literal_expression(unit->arena, scalar_constant(unit->arena, SCALAR_UINT, size ? size->value : 1), range);
    if (!id)
        return value;
    Variable **constant = &unit->stage.workgroup_constants[axis];
    if (!*constant) {
        *constant = new_global(unit, NULL, id->range, value->type, (Qualifiers){.words = QUALIFIER_BIT(const)});
        (*constant)->constness = CONSTNESS_SPECIALIZED;
        (*constant)->assigned->constant_id = assignment(id->value);
    }
    (*constant)->initializer = value;
    return variable_expression(unit->arena, *constant, range);
}

Expression *workgroup_size(Unit *unit, Range range)
{
    Expression *dimensions[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        dimensions[axis] = workgroup_dimension(unit, axis, range);
    Expression *size =
        new_expression(unit->arena, EXPRESSION_CONSTRUCT, vector_type(SCALAR_UINT, 3), range, dimensions, 3);
    return settle_constness(size, fold_constructor(unit->arena, size->type, operand_constants(unit->arena, size), 3),
                            true);
}

Expression *use_workgroup_size(Sema *sema, const Variable *variable, Range range)
{
    (void)variable;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (shader_layout(sema->unit, size_names[axis]) || shader_layout(sema->unit, size_id_names[axis])) {
            sema->unit->stage.uses_workgroup_size = true;
            sema->unit->stage.workgroup_size_use = range;
            return workgroup_size(sema->unit, range);
        }
    return expression_error(sema, range,
                            "'gl_WorkGroupSize' is used before 'layout(local_size_x = ...) in' declares it");
}
