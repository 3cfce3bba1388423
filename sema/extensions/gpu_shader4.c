/* GL_EXT_gpu_shader4, 4.3.6: what its varyings cannot be, though from GLSL 1.30 on inputs and outputs can. */
#include "sema/analyzer/rules.h"
#include "sema/interface/stage_variable.h"

static void check_varying(Context *context, const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    const char *name = stage_variable_name(variable);
    if (HAS_QUALIFIER(qualifiers, flat) && HAS_QUALIFIER(qualifiers, centroid))
        report_error(context, variable->range, "'%s' is 'flat', so before GLSL 1.30 it cannot also be 'centroid'",
                     name);
    else if (context->stage == STAGE_FRAGMENT && is_output(variable) && variable->type->kind == TYPE_ARRAY)
        report_error(context, variable->range,
                     "before GLSL 1.30 the output '%s' cannot be an array: declare each element by itself", name);
}

static void check_builtin(Context *context, const Name *name, Range range, const Qualifiers *qualifiers)
{
    if (qualifiers->syntax && qualifiers->words & interpolation_qualifiers())
        report_error(context, range, "before GLSL 1.30 the built-in '%s' takes no interpolation qualifier", name->text);
}

void link_gpu_shader4(Unit *unit)
{
    Context *context = unit->context;
    if (is_available(context, FEATURE_stage_storage, 0))
        return;
    FOR_EACH(entry, &unit->stage.interface) {
        const Variable *variable = *entry;
        Structure *block = block_of(variable->type);
        if (!variable->builtin)
            check_varying(context, variable);
        else if (!block)
            check_builtin(context, variable->name, variable->range, &variable->qualifiers);
        else
            FOR_EACH(member, &block->members)
                check_builtin(context, member->name, member->range, &member->qualifiers);
    }
}
