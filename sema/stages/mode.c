/* Declarations of qualifiers alone: defaults for later blocks, and the settings that become execution modes. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

static const LayoutName size_names[] = {LAYOUT_local_size_x, LAYOUT_local_size_y, LAYOUT_local_size_z};
static const LayoutName size_id_names[] = {LAYOUT_local_size_x_id, LAYOUT_local_size_y_id, LAYOUT_local_size_z_id};

static Expression *unsigned_literal(Sema *sema, uint32_t value, Range range)
{
    return literal_expression(sema, scalar_constant(sema->arena, SCALAR_UINT, value), range);
}

void add_mode(Sema *sema, uint32_t mode, const uint32_t *value)
{
    const Expression *operand = value ? unsigned_literal(sema, *value, NO_RANGE) : NULL;
    PUSH(sema->arena, &sema->program->modes,
         (ExecutionMode){.mode = mode,
                         .operands = arena_copy(sema->arena, &operand, sizeof(Expression *)),
                         .operand_count = value != NULL});
}

static void prepend(Sema *sema, const LayoutSetting **list, LayoutSetting setting)
{
    setting.next = *list;
    *list = arena_copy(sema->arena, &setting, sizeof setting);
}

/* GLSL 4.60, 4.4.1 and 4.4.2: such a setting may be repeated, but not changed. */
static void set_shader_layout(Sema *sema, const LayoutSetting *setting)
{
    const LayoutSetting *earlier = find_layout(sema->stage.shader_layout, setting->row->group);
    if (!earlier) {
        prepend(sema, &sema->stage.shader_layout, *setting);
    } else if (earlier->row->name != setting->row->name || earlier->value != setting->value) {
        report_error(sema->context, setting->range, "'%s' contradicts an earlier declaration",
                     definition_text + setting->row->text);
        report_note(sema->context, earlier->range, "the earlier declaration is here");
    }
}

void analyze_default_qualifiers(Sema *sema, const Qualifiers *qualifiers)
{
    if (!at_global_scope(sema))
        report_error(sema->context, qualifiers->syntax->word.range,
                     "qualifiers without a variable are allowed only at global scope");
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next) {
        if (find_layout(qualifiers->layout, setting->row->group) != setting)
            continue;
        if (setting->row->sites & SITE_BLOCK)
            prepend(sema, &sema->declarations.defaults[qualifiers->storage], *setting);
        else
            set_shader_layout(sema, setting);
    }
}

static Expression *workgroup_dimension(Sema *sema, uint32_t axis, Range range)
{
    const LayoutSetting *size = find_layout(sema->stage.shader_layout, size_names[axis]);
    const LayoutSetting *id = find_layout(sema->stage.shader_layout, size_id_names[axis]);
    Expression *value = unsigned_literal(sema, size ? size->value : 1, range);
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

static Expression *build_workgroup_size(Sema *sema, Range range)
{
    Expression *dimensions[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        dimensions[axis] = workgroup_dimension(sema, axis, range);
    return construct(sema, vector_type(SCALAR_UINT, 3), (Arguments){dimensions, 3, false}, range);
}

Expression *workgroup_size(Sema *sema, Range range)
{
    const LayoutSetting *layout = sema->stage.shader_layout;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (find_layout(layout, size_names[axis]) || find_layout(layout, size_id_names[axis]))
            return build_workgroup_size(sema, range);
    return NULL;
}

void finish_modes(Sema *sema)
{
    Stage stage = sema->context->stage;
    if (stage == STAGE_FRAGMENT)
        add_mode(sema,
                 sema->context->options.client == CLIENT_VULKAN ? SpvExecutionModeOriginUpperLeft
                                                                : SpvExecutionModeOriginLowerLeft,
                 NULL);
    if (stage == STAGE_COMPUTE || stage == STAGE_TASK || stage == STAGE_MESH)
        sema->program->workgroup_size = build_workgroup_size(sema, sema->program->end);
    for (const LayoutSetting *setting = sema->stage.shader_layout; setting; setting = setting->next)
        if (setting->row->effect == LAYOUT_EFFECT_MODE)
            add_mode(sema, setting->row->enumerant, setting->row->takes_value ? &setting->value : NULL);
}
