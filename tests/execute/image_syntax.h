/* The words that describe formats, images and samplers. */
#ifndef TESTS_EXECUTE_IMAGE_SYNTAX_H
#define TESTS_EXECUTE_IMAGE_SYNTAX_H

#include "tests/execute/test_file.h"
#include "tests/execute/vulkan/resource.h"

typedef struct {
    const char *name;
    VkFormat format;
    uint32_t texel_size;
} Format;

const Format *take_format(Command *command);
/* FORMAT [KIND] WIDTH[xHEIGHT[xDEPTH]] [layers N] [levels N] */
ImageShape take_image_shape(Command *command);
/* [linear] [repeat] [compare] */
VkSamplerCreateInfo take_sampler(Command *command);

#endif
