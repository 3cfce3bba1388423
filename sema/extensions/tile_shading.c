/* GL_QCOM_tile_shading: attachments in the memory of a tile, and compute shaders that are dispatched over one. To sema
 * such an attachment is a descriptor like any other; only spvgen gives it a storage class of its own. */
#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/image.h"

static const LayoutSetting *attachment_setting(const Variable *variable)
{
    return find_layout(variable->qualifiers.layout, LAYOUT_tile_attachmentQCOM);
}

/* The validator holds only a single image without a sampler to Vulkan's rules, and glslc lets the rest through. */
static Reporter *reporter_for(const Variable *attachment)
{
    const Type *type = attachment->type;
    return type->kind == TYPE_IMAGE && type->image.role != IMAGE_COMBINED ? report_error : report_pedantic;
}

/* 4.4.X. */
static void check_attachment(Context *context, const Variable *variable, Range range)
{
    const Type *type = without_arrays(variable->type);
    const LayoutSetting *layout = variable->qualifiers.layout;
    if (type->kind != TYPE_IMAGE || type->image.dimension != SpvDim2D)
        (type->kind != TYPE_IMAGE || has_image_role(type, IMAGE_SUBPASS) ? report_error : reporter_for(variable))(
            context, range, "'tile_attachmentQCOM' is for a 2D image, texture or sampler, not for '%s'",
            type_name(context, type));
    else if (!find_layout(layout, LAYOUT_set) || !find_layout(layout, LAYOUT_binding))
        report_pedantic(context, range, "the tile attachment '%s' needs 'layout(set = M, binding = N)'",
                        variable->name->text);
}

/* SPIR-V, 2.16.1: an argument cannot point into that storage class. */
static void check_parameter(Context *context, const Variable *parameter)
{
    for (const ImageArgument *passed = parameter->arguments; passed; passed = passed->next)
        if (attachment_setting(passed->variable)) {
            report_error(context, parameter->range,
                         "the tile attachment '%s' cannot be passed to a function: name it in the function's body",
                         passed->variable->name->text);
            return;
        }
}

void link_tile_attachments(Unit *unit)
{
    FOR_EACH(global, &unit->program.globals)
        if (attachment_setting(*global) && without_arrays((*global)->type)->kind != TYPE_ERROR)
            check_attachment(unit->context, *global, attachment_setting(*global)->range);
    FOR_EACH(function, &unit->program.functions)
        for (uint32_t i = 0; (*function)->is_reached && i < (*function)->parameter_count; i++)
            check_parameter(unit->context, (*function)->locals.items[i]);
}

/* Vulkan, VUID-StandaloneSpirv-TileAttachmentQCOM-10697. */
void verify_queried(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *root = storage_root(call->operands[check->parameter]);
    if (root->kind == EXPRESSION_VARIABLE && attachment_setting(root->variable))
        reporter_for(root->variable)(sema->context, call->range,
                                     "'%s' cannot take a tile attachment: 'gl_TileDimensionQCOM' has the tile's size",
                                     builtin_name(call));
}

/* 4.4.1: a rate that is not given is 1. */
void link_tile_shading_rate(Unit *unit)
{
    static const LayoutName names[] = {LAYOUT_shading_rate_xQCOM, LAYOUT_shading_rate_yQCOM, LAYOUT_shading_rate_zQCOM};
    if (has_mode(&unit->program, SpvExecutionModeTileShadingRateQCOM))
        return;
    const Expression **rates = NEW_ARRAY(unit->arena, const Expression *, COUNT_OF(names));
    for (size_t axis = 0; axis < COUNT_OF(names); axis++) {
        const LayoutSetting *setting = shader_layout(unit, names[axis]);
        uint32_t rate = setting ? setting->value : 1;
        if (setting && names[axis] != LAYOUT_shading_rate_zQCOM && rate & (rate - 1))
            report_error(unit->context, setting->range, "'%s' must be a power of two, but is %u", setting_name(setting),
                         rate);
        rates[axis] = literal_expression(unit->arena, scalar_constant(unit->arena, SCALAR_UINT, rate), NO_RANGE);
    }
    PUSH(unit->arena, &unit->program.modes,
         (ExecutionMode){SpvExecutionModeTileShadingRateQCOM, rates, COUNT_OF(names), false});
}
