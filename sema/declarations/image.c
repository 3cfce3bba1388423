#include "sema/declarations/image.h"

#include "sema/declarations/declaration.h"
#include "sema/stages/stage.h"
#include "sema/types/image.h"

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
    else if (format_scalar(name) != type->scalar)
        report_error(sema->context, format->range, "the format '%s' holds '%s', but '%s' holds '%s'", name,
                     TYPE_NAME(vector_type(format_scalar(name), 1)), TYPE_NAME(type), TYPE_NAME(component_type(type)));
    else if (is_es(sema) && !is_one_way && !is_one_word) /* ESSL 3.20, 4.10 */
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
    if (!is_es(sema))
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

/* Vulkan's rule, which is looser than GLSL's: inputs may share an attachment if one is unused, or if their texels
 * differ in type, as its depth and its stencil do. */
void check_attachment_overlaps(Sema *sema)
{
    Spans spans = {0};
    FOR_EACH(entry, &sema->program->globals) {
        const Variable *variable = *entry;
        const Type *type = without_arrays(variable->type);
        const LayoutSetting *index = find_layout(variable->qualifiers.layout, LAYOUT_input_attachment_index);
        if (!index || !variable->is_used || !has_image_role(type, IMAGE_SUBPASS))
            continue;
        uint64_t count = type != variable->type && variable->type->length ? variable->type->length : 1;
        PUSH(sema->arena, &spans,
             (Span){index->value, index->value + count, type->scalar, variable->name->text, index->range});
    }
    if (sema->context->options.pedantic) /* glslc does not ask */
        report_overlaps(sema, &spans, "input attachment");
}

/* GL_EXT_shader_tile_image, 4.3.x and 4.4.x. */
static void check_tile_image(Sema *sema, const Variable *variable, const Type *type)
{
    if (!has_image_role(type, IMAGE_ATTACHMENT))
        report_error(sema->context, variable->range, "'tileImageEXT' is for an 'attachmentEXT', not for '%s'",
                     TYPE_NAME(type));
    else if (!find_layout(variable->qualifiers.layout, LAYOUT_location))
        report_error(sema->context, variable->range, "the attachment '%s' needs 'layout(location = N)'",
                     variable->name->text);
}

void check_image_variable(Sema *sema, const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    const LayoutSetting *format = find_layout(variable->qualifiers.layout, LAYOUT_format);
    if (type->kind == TYPE_ERROR || (type->kind == TYPE_IMAGE && variable->qualifiers.has_faulty_layout))
        return;
    if (variable->qualifiers.storage == QUALIFIER_tileImageEXT)
        check_tile_image(sema, variable, type);
    else if (format)
        check_format(sema, variable, format);
    else if (has_image_role(type, IMAGE_STORAGE))
        check_missing_format(sema, variable);
    check_attachment_index(sema, variable, type);
    if (HAS_QUALIFIER(&variable->qualifiers, nontemporal) && type->kind == TYPE_IMAGE &&
        sema->context->options.spirv_version < 16)
        (sema->program->pragmas.vulkan_memory_model.begin ? report_pedantic : report_warning)(
            sema->context, variable->range, "'nontemporal' has no effect on an image before SPIR-V 1.6");
}

/* Tile images and fragment outputs, by location. */
typedef struct {
    Map images, outputs;
    const Variable *image, *subpass_input; /* the latest of each */
} Attachments;

static void claim_location(Sema *sema, Attachments *attachments, const Variable *variable, uint32_t location)
{
    bool is_image = variable->qualifiers.storage == QUALIFIER_tileImageEXT;
    MapKey key = {location, 0};
    const Variable *image = map_find(&attachments->images, key);
    const Variable *other = is_image && !image ? map_find(&attachments->outputs, key) : image;
    map_store(sema->arena, is_image ? &attachments->images : &attachments->outputs, key, (Variable *)variable);
    if (!other)
        return;
    if (is_image && image)
        report_error(sema->context, variable->range, "the attachment '%s' uses location %u, as '%s' does",
                     variable->name->text, location, other->name->text);
    else if (scalar_category(without_arrays(variable->type)->scalar) !=
             scalar_category(without_arrays(other->type)->scalar))
        report_error(sema->context, variable->range, "'%s' and '%s' share location %u, but hold different types",
                     variable->name->text, other->name->text, location);
    else
        return;
    report_note(sema->context, other->range, "'%s' is declared here", other->name->text);
}

static void claim_locations(Sema *sema, Attachments *attachments, const Variable *variable)
{
    const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
    if (!location || !variable->name)
        return;
    uint32_t limit = (uint32_t)resource_limit(sema, "gl_MaxDrawBuffers", 0), errors = sema->context->error_count;
    uint64_t end =
        (uint64_t)location->value + variable->type->scalar_count / without_arrays(variable->type)->scalar_count;
    if (end > limit && variable->qualifiers.storage == QUALIFIER_tileImageEXT)
        report_pedantic(sema->context, location->range,
                        "the locations of '%s' must be below gl_MaxDrawBuffers, which is %u", variable->name->text,
                        limit);
    for (uint32_t i = location->value; i < end && i < limit && sema->context->error_count == errors; i++)
        claim_location(sema, attachments, variable, i);
}

void finish_tile_images(Sema *sema)
{
    Attachments attachments = {0};
    FOR_EACH(entry, &sema->program->globals) {
        const Type *type = without_arrays((*entry)->type);
        if (has_image_role(type, IMAGE_ATTACHMENT))
            attachments.image = *entry;
        else if (has_image_role(type, IMAGE_SUBPASS))
            attachments.subpass_input = *entry;
    }
    if (!attachments.image)
        return;
    if (attachments.subpass_input) {
        report_error(sema->context, attachments.subpass_input->range,
                     "a shader cannot have both a subpass input and a tile image");
        report_note(sema->context, attachments.image->range, "this is the tile image");
    }
    FOR_EACH(entry, &sema->program->globals) {
        const Type *type = without_arrays((*entry)->type);
        if (has_image_role(type, IMAGE_ATTACHMENT) ||
            ((*entry)->qualifiers.storage == QUALIFIER_out && is_numeric(type)))
            claim_locations(sema, &attachments, *entry);
    }
}
