/* The types of samplers, textures, images and subpass inputs. */
#ifndef SPVGEN_LOWER_IMAGE_TYPE_H
#define SPVGEN_LOWER_IMAGE_TYPE_H

#include "spvgen/lower/emitter.h"

/* The type of a texture variable that a shadow sampler is constructed from. Vulkan ignores the difference, but
 * reflection and translators to other languages read it. */
Id depth_texture_type_id(Emitter *emitter, const Type *texture);
Id image_type_id(Emitter *emitter, const Type *type, SpvImageFormat format);

/* The scalar that the image's instructions read and write. Vulkan has no float16 images, so there it is float. */
Scalar sampled_scalar(const Emitter *emitter, const Type *image);

#endif
