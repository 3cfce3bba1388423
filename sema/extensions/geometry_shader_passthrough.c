/* GL_NV_geometry_shader_passthrough: a geometry shader that emits no vertices, because its input primitive goes on as
 * it is. SPIR-V wants the modes of the output all the same, so they are derived from the input. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"
#include "sema/program/memory_layout.h"
#include "sema/qualifiers/layout.h"

static const Expression **first_emission(Unit *unit)
{
    return EXTENSION_STATE(unit, NV_geometry_shader_passthrough, const Expression *);
}

void verify_emission(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    if (!*first_emission(sema->unit))
        *first_emission(sema->unit) = call;
}

/* On the variable or on any of its members. */
static const LayoutSetting *find_passthrough(const Variable *variable)
{
    const LayoutSetting *setting = find_layout(variable->qualifiers.layout, LAYOUT_passthrough);
    const Structure *block = block_of(variable->type);
    for (uint32_t i = 0; !setting && block && i < block->members.count; i++)
        setting = find_layout(block->members.items[i].qualifiers.layout, LAYOUT_passthrough);
    return setting;
}

/* 4.4.1.2. glslc enforces none of these. */
static void check_restrictions(Unit *unit, Range passthrough)
{
    static const LayoutName groups[] = {LAYOUT_output_primitive, LAYOUT_max_vertices, LAYOUT_invocations};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const LayoutSetting *setting = shader_layout(unit, groups[i]);
        if (setting && (groups[i] != LAYOUT_invocations || setting->value != 1))
            report_pedantic(unit->context, setting->range, "a 'passthrough' shader cannot declare '%s': remove it",
                            setting_name(setting));
    }
    const Expression *emission = *first_emission(unit);
    if (emission)
        report_pedantic(unit->context, emission->range, "a 'passthrough' shader cannot call '%s': remove the call",
                        builtin_name(emission));
    else if (unit->stage.captures_outputs || unit->stage.uses_streams)
        report_pedantic(unit->context, passthrough, "a 'passthrough' shader cannot use streams or transform feedback");
}

/* Unless the shader has declared its own. */
static void imply_layout(Unit *unit, const char *name, LayoutName group, uint32_t value, Range range)
{
    const LayoutRow *row = &layout_rows[find_word(name, strlen(name))->layout];
    while (row->group != group)
        row = &layout_rows[row->next];
    if (!shader_layout(unit, group))
        prepend_setting(unit->arena, &unit->stage.shader_layout, &(LayoutSetting){NULL, row, value, range});
}

/* Returns false if the primitive has no counterpart. */
static bool imply_output(Unit *unit, const LayoutSetting *input)
{
    static const struct {
        LayoutName input;
        char output[16];
        uint32_t vertices;
    } primitives[] = {
        {LAYOUT_points, "points", 1}, {LAYOUT_lines, "line_strip", 2}, {LAYOUT_triangles, "triangle_strip", 3}};
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (primitives[i].input == input->row->name) {
            imply_layout(unit, primitives[i].output, LAYOUT_output_primitive, 0, input->range);
            imply_layout(unit, "max_vertices", LAYOUT_max_vertices, primitives[i].vertices, input->range);
            return true;
        }
    return false;
}

void link_passthrough(Unit *unit)
{
    const LayoutSetting *first = NULL, *input = shader_layout(unit, LAYOUT_input_primitive);
    FOR_EACH(variable, &unit->stage.interface) {
        const LayoutSetting *setting = find_passthrough(*variable);
        (*variable)->is_kept |= setting != NULL;
        first = first ? first : setting;
    }
    if (first)
        check_restrictions(unit, first->range);
    /* For glslc, enabling the extension is enough to imply the output. */
    if (input && (first || !unit->context->options.pedantic) && !imply_output(unit, input) && first)
        (shader_layout(unit, LAYOUT_output_primitive) ? report_pedantic : report_error)(
            unit->context, input->range, "a 'passthrough' shader takes 'points', 'lines' or 'triangles', not '%s'",
            setting_name(input));
}
