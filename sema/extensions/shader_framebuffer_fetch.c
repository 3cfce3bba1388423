/* GL_EXT_shader_framebuffer_fetch and its non-coherent variant. A global 'inout' variable is analysed as an output, so
 * only its syntax tells it from one. */
#include "sema/analyzer/rules.h"
#include "sema/qualifiers/qualifier.h"

static bool has_coherent_fetch(const Context *context, Range range)
{
    return is_extension_enabled(context, EXTENSION_EXT_shader_framebuffer_fetch, range.begin);
}

static bool is_inout(const Variable *variable)
{
    return find_qualifier_syntax(&variable->qualifiers, QUALIFIER_inout);
}

Expression *use_last_frag_data(Sema *sema, const Variable *variable, Range range)
{
    if (!has_coherent_fetch(sema->context, range) && !find_layout(variable->qualifiers.layout, LAYOUT_noncoherent)) {
        report_error(sema->context, range,
                     "'gl_LastFragData' is coherent, which needs GL_EXT_shader_framebuffer_fetch");
        report_note(sema->context, NO_RANGE,
                    "enable that, or first declare 'layout(noncoherent) %svec4 gl_LastFragData[gl_MaxDrawBuffers]'",
                    is_es(sema->context) ? "mediump " : "");
    }
    return variable_expression(sema->arena, (Variable *)variable, range);
}

static void check_global(Context *context, const Variable *variable)
{
    const LayoutSetting *noncoherent = find_layout(variable->qualifiers.layout, LAYOUT_noncoherent);
    if (!is_inout(variable)) {
        if (noncoherent && (!variable->builtin || strcmp(variable->name->text, "gl_LastFragData") != 0))
            report_error(context, noncoherent->range,
                         "'noncoherent' is only for 'inout' outputs and 'gl_LastFragData'");
    } else if (variable->builtin) {
        report_error(context, variable->range, "the built-in '%s' cannot be 'inout'", variable->name->text);
    } else if (!noncoherent && !has_coherent_fetch(context, variable->range)) {
        report_error(context, variable->range,
                     "'%s' needs 'layout(noncoherent)', or else GL_EXT_shader_framebuffer_fetch", variable->name->text);
    }
}

void link_framebuffer_fetch(Unit *unit)
{
    FOR_EACH(global, &unit->program.globals)
        check_global(unit->context, *global);
}

void link_non_coherent_fetch(Unit *unit)
{
    if (!has_coherent_fetch(unit->context, unit->program.end))
        link_framebuffer_fetch(unit);
}
