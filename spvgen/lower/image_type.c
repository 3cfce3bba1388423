/* The types of samplers, textures, images and subpass inputs. */
#include "spvgen/lower/emitter.h"

enum { USED_WITH_SAMPLER = 1, USED_WITHOUT_SAMPLER = 2 };

Id image_type_id(Emitter *emitter, const Type *type, SpvImageFormat format)
{
    Module *module = emitter->module;
    ImageTraits traits = type->image;
    Instruction *image = intern_global(
        module, SpvOpTypeImage, 0,
        OPERANDS(numeric_type_id(module, component_type(type)), traits.dimension, traits.shadow, traits.arrayed,
                 traits.multisampled, traits.role <= IMAGE_TEXTURE ? USED_WITH_SAMPLER : USED_WITHOUT_SAMPLER, format));
    image->source_type = type;
    /* SPIR-V 1.6 has no sampled image of a buffer. */
    if (traits.role != IMAGE_COMBINED || (traits.dimension == SpvDimBuffer && spirv_version(module) >= 16))
        return image->id;
    return intern_global(module, SpvOpTypeSampledImage, 0, OPERANDS(image->id))->id;
}
