/* 'in' and 'out' without a variable: defaults for later outputs, and the settings that become execution modes
 * (GLSL 4.60, 4.4.1 and 4.4.2). */
#include "sema/expressions/expression.h"
#include "sema/stages/interface.h"

void add_mode(Sema *sema, uint32_t mode, const uint32_t *value)
{
    const Expression *operand =
        value ? literal_expression(sema, scalar_constant(sema->arena, SCALAR_UINT, *value), NO_RANGE) : NULL;
    PUSH(sema->arena, &sema->program->modes,
         (ExecutionMode){.mode = mode,
                         .operands = arena_copy(sema->arena, &operand, sizeof(Expression *)),
                         .operand_count = value != NULL});
}

static void check_limits(Sema *sema, const LayoutSetting *setting)
{
    static const struct {
        Stage stage;
        LayoutName name;
        char limit[32];
    } limits[] = {
        {STAGE_TESS_CONTROL, LAYOUT_vertices, "gl_MaxPatchVertices"},
        {STAGE_GEOMETRY, LAYOUT_max_vertices, "gl_MaxGeometryOutputVertices"},
        {STAGE_MESH, LAYOUT_max_vertices, "gl_MaxMeshOutputVerticesEXT"},
        {STAGE_MESH, LAYOUT_max_primitives, "gl_MaxMeshOutputPrimitivesEXT"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].stage == sema->context->stage && limits[i].name == setting->row->name)
            check_setting_limit(sema, setting, limits[i].limit, 0);
    check_workgroup_setting(sema, setting);
}

/* Such a setting may be repeated, but not changed. */
void set_shader_layout(Sema *sema, const LayoutSetting *setting)
{
    const LayoutSetting *earlier = shader_layout(sema, setting->row->group);
    if (!earlier) {
        check_limits(sema, setting);
        prepend_setting(sema, &sema->stage.shader_layout, setting);
        size_awaiting_variables(sema, setting);
    } else if (earlier->row->enumerant != setting->row->enumerant || earlier->value != setting->value) {
        report_contradiction(sema, setting, earlier);
    }
}

/* The last setting of a group overrides the others in its declaration, but two derivative groups are an error. */
static void apply_default(Sema *sema, const Qualifiers *qualifiers, const LayoutSetting *setting)
{
    const LayoutSetting *last = find_layout(qualifiers->layout, setting->row->group);
    if (last != setting) {
        if (setting->row->group == LAYOUT_derivative_group && last->row->enumerant != setting->row->enumerant)
            report_contradiction(sema, last, setting);
    } else if (!(setting->row->sites & SITE_BLOCK)) {
        set_shader_layout(sema, setting);
    }
}

void analyze_default_qualifiers(Sema *sema, const Qualifiers *qualifiers)
{
    if (!at_global_scope(sema)) {
        report_error(sema->context, qualifiers->syntax->word.range,
                     "qualifiers without a variable are allowed only at global scope");
        return;
    }
    Qualifiers copy = *qualifiers;
    restrict_qualifiers(sema, &copy, QUALIFIER_BIT(in) | QUALIFIER_BIT(out), "a declaration without a variable");
    if (qualifiers->storage == QUALIFIER_out)
        set_output_defaults(sema, qualifiers->layout);
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next)
        apply_default(sema, qualifiers, setting);
}

static void check_required_layouts(Sema *sema)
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
        {STAGE_MESH, LAYOUT_output_primitive, "its output primitive", "layout(triangles) out"},
        {STAGE_MESH, LAYOUT_max_vertices, "how many vertices it emits", "layout(max_vertices = 64) out"},
        {STAGE_MESH, LAYOUT_max_primitives, "how many primitives it emits", "layout(max_primitives = 64) out"},
    };
    Context *context = sema->context;
    Range range = sema->program->main->range;
    if ((context->stage == STAGE_TASK || context->stage == STAGE_MESH) &&
        !has_feature(sema, FEATURE_mesh_stages, sema->program->end)) {
        require_available(context, FEATURE_mesh_stages, range, "a %s shader", stage_description(context->stage));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (required[i].stage == context->stage && !shader_layout(sema, required[i].group))
            report_error(context, range, "a %s shader must declare %s, as in '%s'", stage_description(context->stage),
                         required[i].what, required[i].example);
}

static void add_fragment_modes(Sema *sema)
{
    const LayoutSetting *coverage = shader_layout(sema, LAYOUT_post_depth_coverage);
    if (!shader_layout(sema, LAYOUT_origin_upper_left))
        add_mode(sema,
                 sema->context->options.client == CLIENT_VULKAN ? SpvExecutionModeOriginUpperLeft
                                                                : SpvExecutionModeOriginLowerLeft,
                 NULL);
    if (sema->stage.interlock_begin && !shader_layout(sema, LAYOUT_interlock))
        add_mode(sema, SpvExecutionModePixelInterlockOrderedEXT, NULL);
    if (!coverage || shader_layout(sema, LAYOUT_early_fragment_tests))
        return;
    if (is_extension_enabled(sema->context, EXTENSION_ARB_post_depth_coverage, coverage->range.begin))
        add_mode(sema, SpvExecutionModeEarlyFragmentTests, NULL);
    else
        report_error(sema->context, coverage->range, "'post_depth_coverage' needs 'early_fragment_tests' as well");
}

static void add_default_modes(Sema *sema)
{
    Stage stage = sema->context->stage;
    if (stage == STAGE_FRAGMENT)
        add_fragment_modes(sema);
    if (stage == STAGE_GEOMETRY && !shader_layout(sema, LAYOUT_invocations))
        add_mode(sema, SpvExecutionModeInvocations, &(uint32_t){1});
    if (stage == STAGE_TESS_EVALUATION && !shader_layout(sema, LAYOUT_vertex_spacing))
        add_mode(sema, SpvExecutionModeSpacingEqual, NULL);
    if (stage == STAGE_TESS_EVALUATION && !shader_layout(sema, LAYOUT_vertex_order))
        add_mode(sema, SpvExecutionModeVertexOrderCcw, NULL);
    if (stage == STAGE_COMPUTE || stage == STAGE_TASK || stage == STAGE_MESH)
        finish_workgroup(sema);
}

void finish_modes(Sema *sema)
{
    /* After an error, a declaration that seems to be missing may be the faulty one. */
    if (!sema->context->error_count)
        check_required_layouts(sema);
    check_mesh_output_counts(sema);
    add_default_modes(sema);
    for (const LayoutSetting *setting = sema->stage.shader_layout; setting; setting = setting->next)
        if (setting->row->effect == LAYOUT_EFFECT_MODE)
            add_mode(sema, setting->row->enumerant, setting->row->takes_value ? &setting->value : NULL);
}
