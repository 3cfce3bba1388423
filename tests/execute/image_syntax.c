#include "tests/execute/image_syntax.h"

#include <stdlib.h>

/* Named as GLSL's layout qualifiers name them. */
static const Format formats[] = {
    {"r8", VK_FORMAT_R8_UNORM, 1},
    {"r8_snorm", VK_FORMAT_R8_SNORM, 1},
    {"r8i", VK_FORMAT_R8_SINT, 1},
    {"r8ui", VK_FORMAT_R8_UINT, 1},
    {"r16", VK_FORMAT_R16_UNORM, 2},
    {"r16_snorm", VK_FORMAT_R16_SNORM, 2},
    {"r16f", VK_FORMAT_R16_SFLOAT, 2},
    {"r16i", VK_FORMAT_R16_SINT, 2},
    {"r16ui", VK_FORMAT_R16_UINT, 2},
    {"r32f", VK_FORMAT_R32_SFLOAT, 4},
    {"r32i", VK_FORMAT_R32_SINT, 4},
    {"r32ui", VK_FORMAT_R32_UINT, 4},
    {"rg8", VK_FORMAT_R8G8_UNORM, 2},
    {"rg8_snorm", VK_FORMAT_R8G8_SNORM, 2},
    {"rg8i", VK_FORMAT_R8G8_SINT, 2},
    {"rg8ui", VK_FORMAT_R8G8_UINT, 2},
    {"rg16", VK_FORMAT_R16G16_UNORM, 4},
    {"rg16_snorm", VK_FORMAT_R16G16_SNORM, 4},
    {"rg16f", VK_FORMAT_R16G16_SFLOAT, 4},
    {"rg16i", VK_FORMAT_R16G16_SINT, 4},
    {"rg16ui", VK_FORMAT_R16G16_UINT, 4},
    {"rg32f", VK_FORMAT_R32G32_SFLOAT, 8},
    {"rg32i", VK_FORMAT_R32G32_SINT, 8},
    {"rg32ui", VK_FORMAT_R32G32_UINT, 8},
    {"rgba8", VK_FORMAT_R8G8B8A8_UNORM, 4},
    {"rgba8_snorm", VK_FORMAT_R8G8B8A8_SNORM, 4},
    {"rgba8i", VK_FORMAT_R8G8B8A8_SINT, 4},
    {"rgba8ui", VK_FORMAT_R8G8B8A8_UINT, 4},
    {"rgba16", VK_FORMAT_R16G16B16A16_UNORM, 8},
    {"rgba16_snorm", VK_FORMAT_R16G16B16A16_SNORM, 8},
    {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT, 8},
    {"rgba16i", VK_FORMAT_R16G16B16A16_SINT, 8},
    {"rgba16ui", VK_FORMAT_R16G16B16A16_UINT, 8},
    {"rgba32f", VK_FORMAT_R32G32B32A32_SFLOAT, 16},
    {"rgba32i", VK_FORMAT_R32G32B32A32_SINT, 16},
    {"rgba32ui", VK_FORMAT_R32G32B32A32_UINT, 16},
    {"rgb32f", VK_FORMAT_R32G32B32_SFLOAT, 12},
    {"r64i", VK_FORMAT_R64_SINT, 8},
    {"r64ui", VK_FORMAT_R64_UINT, 8},
    {"rg64f", VK_FORMAT_R64G64_SFLOAT, 16},
    {"depth32f", VK_FORMAT_D32_SFLOAT, 4},
};

typedef struct {
    const char *name;
    VkImageViewType type;
    uint32_t faces;
} ImageKind;

static const ImageKind image_kinds[] = {
    {"1d", VK_IMAGE_VIEW_TYPE_1D, 1},
    {"2d", VK_IMAGE_VIEW_TYPE_2D, 1},
    {"3d", VK_IMAGE_VIEW_TYPE_3D, 1},
    {"cube", VK_IMAGE_VIEW_TYPE_CUBE, 6},
    {"1d_array", VK_IMAGE_VIEW_TYPE_1D_ARRAY, 1},
    {"2d_array", VK_IMAGE_VIEW_TYPE_2D_ARRAY, 1},
    {"cube_array", VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, 6},
};

const Format *take_format(Command *command)
{
    const char *word = take_word(command, "a format");
    const Format *format = FIND(formats, word);
    if (!format)
        fail_at(command, "unknown format '%s'", word);
    return format;
}

static VkExtent3D take_extent(Command *command)
{
    const char *word = take_word(command, "a size");
    char *end;
    uint32_t sizes[3] = {(uint32_t)strtoul(word, &end, 10), 1, 1};
    for (size_t i = 1; i < COUNT_OF(sizes) && *end == 'x'; i++)
        sizes[i] = (uint32_t)strtoul(end + 1, &end, 10);
    if (*end || !sizes[0] || !sizes[1] || !sizes[2])
        fail_at(command, "expected a size such as 4x4, not '%s'", word);
    return (VkExtent3D){sizes[0], sizes[1], sizes[2]};
}

ImageShape take_image_shape(Command *command)
{
    const Format *format = take_format(command);
    bool has_kind = FIND(image_kinds, peek_word(command));
    const ImageKind *kind = FIND(image_kinds, has_kind ? take_word(command, "a kind") : "2d");
    ImageShape shape = {format->format, format->texel_size, kind->type, take_extent(command), kind->faces, 1};
    if (take_keyword(command, "layers"))
        shape.layers *= take_number(command, "a number of layers");
    if (take_keyword(command, "levels"))
        shape.levels = take_number(command, "a number of levels");
    return shape;
}

VkSamplerCreateInfo take_sampler(Command *command)
{
    bool linear = take_keyword(command, "linear");
    VkSamplerAddressMode edge =
        take_keyword(command, "repeat") ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return (VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                 .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                 .mipmapMode = linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                 .addressModeU = edge,
                                 .addressModeV = edge,
                                 .addressModeW = edge,
                                 .compareEnable = take_keyword(command, "compare"),
                                 .compareOp = VK_COMPARE_OP_LESS,
                                 .maxLod = VK_LOD_CLAMP_NONE};
}
