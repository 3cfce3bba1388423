/* GL_NV_viewport_array2: how a shader may pick its viewports, and a layer relative to them. */
#include "sema/analyzer/rules.h"
#include "sema/interface/stage_variable.h"

/* This stage may qualify gl_Layer as the others do, but Vulkan lets it neither read nor write the variable. */
Expression *use_patch_layer(Sema *sema, const Variable *variable, Range range)
{
    (void)variable;
    return expression_error(sema, range,
                            "a tessellation control shader cannot use 'gl_Layer': write it in the evaluation shader");
}

static const Variable *find_output(const Unit *unit, SpvBuiltIn builtin)
{
    FOR_EACH(variable, &unit->stage.interface)
        if (is_output(*variable) && is_builtin_variable(*variable, builtin))
            return *variable;
    return NULL;
}

/* 7.1. glslc enforces neither rule. */
void link_viewport_mask(Unit *unit)
{
    const Variable *index = find_output(unit, SpvBuiltInViewportIndex),
                   *mask = find_output(unit, SpvBuiltInViewportMaskNV);
    const Variable *layer = find_output(unit, SpvBuiltInLayer);
    const LayoutSetting *relative = layer ? find_layout(layer->qualifiers.layout, LAYOUT_viewport_relative) : NULL;
    bool writes_index = index && index->is_assigned, writes_mask = mask && mask->is_assigned;
    if (writes_index && writes_mask)
        report_pedantic(unit->context, mask->range,
                        "a shader cannot write to both 'gl_ViewportMask' and 'gl_ViewportIndex': keep one of them");
    else if (relative && !writes_index && !writes_mask && unit->context->stage != STAGE_TESS_CONTROL)
        report_pedantic(unit->context, relative->range,
                        "'viewport_relative' needs the shader to write to 'gl_ViewportIndex' or 'gl_ViewportMask'");
}
