#include "sema/resources/image.h"

#include "sema/program/image.h"

/* GLSL 4.60, 4.4.7: a format's name says what its texels are, as in 'rg16ui'. */
static Scalar format_scalar(const char *name)
{
    size_t length = strlen(name);
    bool is_wide = strstr(name, "64");
    if (name[length - 1] != 'i')
        return SCALAR_FLOAT;
    if (name[length - 2] == 'u')
        return is_wide ? SCALAR_UINT64 : SCALAR_UINT;
    return is_wide ? SCALAR_INT64 : SCALAR_INT;
}

static void check_format(Sema *sema, const Variable *variable, const LayoutSetting *format)
{
    const Type *type = without_arrays(variable->type);
    const char *name = setting_name(format);
    bool is_one_way = variable->qualifiers.words & (QUALIFIER_BIT(readonly) | QUALIFIER_BIT(writeonly));
    bool is_one_word = strncmp(name, "r32", 3) == 0 || strncmp(name, "r64", 3) == 0;
    if (!has_image_role(type, IMAGE_STORAGE))
        report_error(sema->context, format->range, "the format '%s' is for an image, not for '%s'", name,
                     TYPE_NAME(type));
    else if (format_scalar(name) != (is_float(type->scalar) ? SCALAR_FLOAT : type->scalar))
        report_error(sema->context, format->range, "the format '%s' holds '%s', but '%s' holds '%s'", name,
                     TYPE_NAME(vector_type(format_scalar(name), 1)), TYPE_NAME(type), TYPE_NAME(component_type(type)));
    else if (is_es(sema->context) && !is_one_way && !is_one_word) /* ESSL 3.20, 4.10 */
        report_error(sema->context, variable->range,
                     "an image of format '%s' must be 'readonly' or 'writeonly' in ESSL", name);
}

static void check_missing_format(Sema *sema, const Variable *variable)
{
    if (HAS_QUALIFIER(&variable->qualifiers, writeonly) ||
        has_feature(sema, FEATURE_unformatted_image_loads, variable->range))
        return;
    report_error(sema->context, variable->range, "the image '%s' needs a format in its 'layout', or 'writeonly'",
                 variable->name->text);
    if (!is_es(sema->context))
        report_note(sema->context, NO_RANGE,
                    "to read any format, add '#extension GL_EXT_shader_image_load_formatted : require'");
}

/* GL_KHR_vulkan_glsl, 4.4.x. */
static void check_attachment_index(Sema *sema, const Variable *variable, const Type *type)
{
    const LayoutSetting *index = find_layout(variable->qualifiers.layout, LAYOUT_input_attachment_index);
    bool is_optional = type == variable->type && has_feature(sema, FEATURE_optional_attachment_index, variable->range);
    if (index && !has_image_role(type, IMAGE_SUBPASS))
        report_error(sema->context, index->range, "'input_attachment_index' is for a subpass input, not for '%s'",
                     TYPE_NAME(type));
    else if (!index && !is_optional && has_image_role(type, IMAGE_SUBPASS))
        report_error(sema->context, variable->range,
                     "the subpass input '%s' needs 'layout(input_attachment_index = N)'", variable->name->text);
}

/* Vulkan's rule is looser than GLSL's: subpass inputs may share an attachment index if one is unused, or if their texel
 * types differ, as with depth and stencil. */
void check_attachment_overlaps(Unit *unit)
{
    Spans spans = {0};
    FOR_EACH(entry, &unit->program.globals) {
        const Variable *variable = *entry;
        const Type *type = without_arrays(variable->type);
        const LayoutSetting *index = find_layout(variable->qualifiers.layout, LAYOUT_input_attachment_index);
        if (!index || !variable->is_used || !has_image_role(type, IMAGE_SUBPASS))
            continue;
        uint64_t count = type != variable->type && variable->type->length ? variable->type->length : 1;
        PUSH(unit->arena, &spans,
             (Span){index->value, index->value + count, type->scalar, variable->name->text, index->range});
    }
    if (unit->context->options.pedantic) /* glslc does not check this */
        report_overlaps(unit->context, &spans, "input attachment");
}

void check_image_variable(Sema *sema, const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    const LayoutSetting *format = find_layout(variable->qualifiers.layout, LAYOUT_format);

    if (type->kind == TYPE_ERROR || (type->kind == TYPE_IMAGE && variable->qualifiers.has_faulty_layout))
        return;
    if (format)
        check_format(sema, variable, format);
    else if (has_image_role(type, IMAGE_STORAGE))
        check_missing_format(sema, variable);
    check_attachment_index(sema, variable, type);
    if (HAS_QUALIFIER(&variable->qualifiers, nontemporal) && type->kind == TYPE_IMAGE &&
        sema->context->options.spirv_version < 16)
        (sema->program->pragmas.vulkan_memory_model.begin ? report_pedantic : report_warning)(
            sema->context, variable->range, "'nontemporal' has no effect on an image before SPIR-V 1.6");
}

static void refuse_rectangle(Context *context, const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    if (type->kind != TYPE_IMAGE || type->image.dimension != SpvDimRect)
        return;
    report_error(context, variable->range, "Vulkan has no rectangle textures, such as '%s'", type_name(context, type));
    report_note(context, NO_RANGE, "use the 2D type, and a sampler with 'unnormalizedCoordinates'");
}

/* GL_KHR_vulkan_glsl keeps the rectangle types, but Vulkan lacks the capability that they need. Such a shader is valid
 * GLSL, so this is reported only if there is no other error. */
void check_rectangles(Unit *unit)
{
    if (unit->context->options.client != CLIENT_VULKAN || unit->context->error_count)
        return;
    FOR_EACH(global, &unit->program.globals)
        refuse_rectangle(unit->context, *global);
    FOR_EACH(function, &unit->program.functions)
        for (uint32_t i = 0; (*function)->is_reached && !unit->context->error_count && i < (*function)->parameter_count;
             i++)
            refuse_rectangle(unit->context, (*function)->locals.items[i]);
}
