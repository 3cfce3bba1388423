#include "sema/link/modes.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/workgroup.h"

void require_layout(Unit *unit, LayoutName group, const char *what, const char *example)
{
    if (!shader_layout(unit, group) && !is_partial(unit))
        report_link_error(unit->context, unit->program.main->range, "a %s shader must declare %s, as in '%s'",
                          stage_description(unit->context->stage), what, example);
}

static void check_required_layouts(Unit *unit)
{
    static const struct {
        Stage stage;
        LayoutName group;
        char what[32], example[40];
    } required[] = {
        {STAGE_TESS_CONTROL, LAYOUT_vertices, "the size of its output patch", "layout(vertices = 3) out"},
        {STAGE_TESS_EVALUATION, LAYOUT_input_primitive, "its input primitive", "layout(triangles) in"},
        {STAGE_GEOMETRY, LAYOUT_input_primitive, "its input primitive", "layout(triangles) in"},
        {STAGE_GEOMETRY, LAYOUT_output_primitive, "its output primitive", "layout(triangle_strip) out"},
        {STAGE_GEOMETRY, LAYOUT_max_vertices, "how many vertices it emits", "layout(max_vertices = 3) out"},
    };
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (required[i].stage == unit->context->stage)
            require_layout(unit, required[i].group, required[i].what, required[i].example);
}

static void add_default_modes(Unit *unit)
{
    Stage stage = unit->context->stage;
    if (stage == STAGE_FRAGMENT && !shader_layout(unit, LAYOUT_origin_upper_left))
        add_mode(unit,
                 unit->context->options.client == CLIENT_VULKAN ? SpvExecutionModeOriginUpperLeft
                                                                : SpvExecutionModeOriginLowerLeft,
                 NULL);
    if (stage == STAGE_GEOMETRY && !shader_layout(unit, LAYOUT_invocations))
        add_mode(unit, SpvExecutionModeInvocations, &(uint32_t){1});
    if (stage == STAGE_TESS_EVALUATION && !shader_layout(unit, LAYOUT_vertex_spacing))
        add_mode(unit, SpvExecutionModeSpacingEqual, NULL);
    if (stage == STAGE_TESS_EVALUATION && !shader_layout(unit, LAYOUT_vertex_order))
        add_mode(unit, SpvExecutionModeVertexOrderCcw, NULL);
}

/* A stage may have several rows, as mesh shaders do. Returns the first that is available, or else the very first. */
static const StageRow *find_stage_row(const Unit *unit)
{
    const StageRow *first = stage_rows;
    while (first->stage != unit->context->stage)
        first++;
    for (const StageRow *row = first; row < stage_rows + stage_row_count; row++)
        if (row->stage == first->stage && is_requested(unit->context, row->availability, unit->program.end.begin))
            return row;
    return first;
}

void settle_stage_modes(Unit *unit)
{
    Context *context = unit->context;
    Program *program = &unit->program;
    const StageRow *row = program->stage = find_stage_row(unit);
    program->has_derivatives = context->stage == STAGE_FRAGMENT;
    /* After an error, a declaration that seems to be missing may be the faulty one. */
    if (!context->error_count && !is_available(context, row->availability, program->end.begin))
        require_available(context, row->availability, is_library(program) ? program->end : program->main->range,
                          "a %s shader", stage_description(context->stage));
    run_linker(unit, row->linker);
    if (!context->error_count)
        check_required_layouts(unit);
    add_default_modes(unit);
    if (is_available(context, FEATURE_workgroups, 0))
        program->workgroup_size = workgroup_size(unit, program->end);
    for (const LayoutSetting *setting = unit->stage.shader_layout; setting; setting = setting->next)
        run_linker(unit, setting->row->linker);
}

void add_declared_modes(Unit *unit)
{
    for (const LayoutSetting *setting = unit->stage.shader_layout; setting; setting = setting->next)
        if (setting->row->effect == LAYOUT_EFFECT_MODE)
            add_mode(unit, setting->row->enumerant, setting->row->takes_value ? &setting->value : NULL);
}
