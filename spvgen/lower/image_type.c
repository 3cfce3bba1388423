/* The types of samplers, textures, images and subpass inputs. */
#include "spvgen/lower/emitter.h"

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

Id image_type_id(Emitter *emitter, const Type *type, SpvImageFormat format)
{
    Module *module = emitter->module;
    ImageTraits traits = type->image;
    Instruction *image = intern_global(
        module, SpvOpTypeImage, 0,
        OPERANDS(numeric_type_id(module, component_type(type)), traits.dimension, traits.shadow, traits.arrayed,
                 traits.multisampled, traits.role <= IMAGE_TEXTURE ? USED_WITH_SAMPLER : USED_WITHOUT_SAMPLER, format));
    image->source_type = type;
    need_image_capabilities(module, image->id, type);
    /* SPIR-V 1.6 has no sampled image of a buffer. */
    if (traits.role != IMAGE_COMBINED || (traits.dimension == SpvDimBuffer && spirv_version(module) >= 16))
        return image->id;
    return intern_global(module, SpvOpTypeSampledImage, 0, OPERANDS(image->id))->id;
}
