#include "spvgen/lower/image_type.h"

enum { USED_WITH_SAMPLER = 1, USED_WITHOUT_SAMPLER = 2 };

/* The grammar gives the capability of a format, and of a dimension when it is sampled. These are the others. */
static void need_image_capabilities(Module *module, Id id, const Type *type)
{
    ImageTraits traits = type->image;
    bool is_storage = traits.role == IMAGE_STORAGE, is_cube_array = traits.dimension == SpvDimCube && traits.arrayed;
    const struct {
        bool applies;
        SpvCapability capability;
    } rows[] = {
        {is_cube_array, is_storage ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray},
        {is_storage && traits.dimension == SpvDim1D, SpvCapabilityImage1D},
        {is_storage && traits.dimension == SpvDimRect, SpvCapabilityImageRect},
        {is_storage && traits.dimension == SpvDimBuffer, SpvCapabilityImageBuffer},
        {is_storage && traits.multisampled, SpvCapabilityStorageImageMultisample},
        {is_storage && traits.multisampled && traits.arrayed, SpvCapabilityImageMSArray},
        {scalar_width(type->scalar) == 64, SpvCapabilityInt64ImageEXT},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].applies)
            need_capability(module, id, rows[i].capability);
}

Scalar sampled_scalar(const Emitter *emitter, const Type *image)
{
    return is_float(image->scalar) && emitter->context->options.client == CLIENT_VULKAN ? SCALAR_FLOAT : image->scalar;
}

static Id declare_image(Emitter *emitter, const Type *type, bool is_depth, SpvImageFormat format)
{
    Module *module = emitter->module;
    ImageTraits traits = type->image;
    const Type *sampled = vector_type(sampled_scalar(emitter, type), 1);
    Instruction *image = intern_global(
        module, SpvOpTypeImage, 0,
        OPERANDS(numeric_type_id(module, sampled), traits.dimension, is_depth, traits.arrayed, traits.multisampled,
                 traits.role <= IMAGE_TEXTURE ? USED_WITH_SAMPLER : USED_WITHOUT_SAMPLER, format));
    if (image->source_type)
        return image->id;
    image->source_type = type;
    need_image_capabilities(module, image->id, type);
    if (sampled->scalar == SCALAR_FLOAT16)
        need_capability(module, image->id, SpvCapabilityFloat16ImageAMD);
    return image->id;
}

/* The image's type together with a sampler, if it has one. SPIR-V 1.6 has no sampled image of a buffer. */
static Id with_sampler(Emitter *emitter, const Type *type, Id image)
{
    bool is_combined = type->image.role == IMAGE_COMBINED ||
                       (type->image.role == IMAGE_TEXTURE && emitter->context->options.combine_samplers);
    if (!is_combined || (type->image.dimension == SpvDimBuffer && spirv_version(emitter->module) >= 16))
        return image;
    return intern_global(emitter->module, SpvOpTypeSampledImage, 0, OPERANDS(image))->id;
}

Id image_type_id(Emitter *emitter, const Type *type, SpvImageFormat format)
{
    return with_sampler(emitter, type, declare_image(emitter, type, type->image.shadow, format));
}

Id depth_texture_type_id(Emitter *emitter, const Type *texture)
{
    return with_sampler(emitter, texture, declare_image(emitter, texture, true, SpvImageFormatUnknown));
}
