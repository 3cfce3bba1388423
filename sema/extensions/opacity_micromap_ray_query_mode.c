/* GL_EXT_opacity_micromap_ray_query_mode: a built-in constant, which may be specialized, becomes an execution mode. */
#include "base/grammar.h"
#include "sema/analyzer/rules.h"

/* False if the shader asks for the extension but never names the constant. NULL if it does neither. */
static const Expression *switch_value(Unit *unit)
{
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        if (variable->builtin && variable->name && strcmp(variable->name->text, "gl_EnableOpacityMicromapEXT") == 0)
            return variable_expression(unit->arena, variable, variable->range);
    }
    if (!is_extension_requested(unit->context, EXTENSION_EXT_opacity_micromap_ray_query_mode, unit->program.end.begin))
        return NULL;
    return literal_expression(unit->arena, scalar_constant(unit->arena, SCALAR_BOOL, false), NO_RANGE);
}

void link_opacity_micromap_mode(Unit *unit)
{
    const Expression *value = switch_value(unit);
    if (!value || !unit->program.main ||
        !require_available(unit->context, FEATURE_opacity_micromap_mode, unit->program.main->range,
                           "GL_EXT_opacity_micromap_ray_query_mode"))
        return;
    PUSH(unit->arena, &unit->program.modes,
         (ExecutionMode){SpvExecutionModeOpacityMicromapIdKHR, arena_copy(unit->arena, &value, sizeof(Expression *)), 1,
                         true});
}
