/* The types in a texture or image function's signature that follow from its sampler (GLSL 4.60, 8.9 and 8.12). Each is
 * NULL for a shape that has no such thing, which drops that overload. */
#include "sema/program/image.h"

#define IMAGE_DERIVATION(name)                                                                                         \
    static const Type *name##_of(const Type *type);                                                                    \
    const Type *derive_##name(TypeTable *types, const Type *first, const Type *second)                                 \
    {                                                                                                                  \
        (void)types, (void)second;                                                                                     \
        return name##_of(first);                                                                                       \
    }                                                                                                                  \
    static const Type *name##_of(const Type *type)

static bool has_dimension(const Type *type, SpvDim dimension)
{
    return type->image.dimension == dimension;
}

static uint32_t layered_coordinates(const Type *type)
{
    return spatial_coordinates(type) + type->image.arrayed;
}

IMAGE_DERIVATION(channel)
{
    return component_type(type);
}

IMAGE_DERIVATION(gvec4)
{
    return vector_type(type->scalar, 4);
}

/* A comparison gives one number. */
IMAGE_DERIVATION(texel)
{
    return vector_type(type->scalar, type->image.shadow ? 1 : 4);
}

/* GL_ARB_sparse_texture2 leaves out what has one dimension. */
IMAGE_DERIVATION(sparse_texel)
{
    return spatial_coordinates(type) > 1 ? texel_of(type) : NULL;
}

/* A shadow sampler's end with the reference value, which is never before the third. */
IMAGE_DERIVATION(coordinates)
{
    uint32_t count = layered_coordinates(type);
    return vector_type(SCALAR_FLOAT, !type->image.shadow ? count : count == 1 ? 3 : count + 1);
}

/* A shadow sampler's without the reference value, which is then an argument of its own. */
IMAGE_DERIVATION(compared_position)
{
    uint32_t count = layered_coordinates(type);
    return vector_type(SCALAR_FLOAT, count == 1 ? 2 : count);
}

/* The coordinates and their divisor, where that is less than a vec4. */
IMAGE_DERIVATION(projective)
{
    uint32_t count = spatial_coordinates(type) + 1;
    return count < 4 && !type->image.shadow ? vector_type(SCALAR_FLOAT, count) : NULL;
}

IMAGE_DERIVATION(gather_position)
{
    return vector_type(SCALAR_FLOAT, layered_coordinates(type));
}

IMAGE_DERIVATION(gradient)
{
    return vector_type(SCALAR_FLOAT, spatial_coordinates(type));
}

IMAGE_DERIVATION(texel_offset)
{
    bool has_offsets = !has_dimension(type, SpvDimCube) && !has_dimension(type, SpvDimBuffer);
    return has_offsets ? vector_type(SCALAR_INT, spatial_coordinates(type)) : NULL;
}

/* The faces of a cube array are numbered through all its layers. */
IMAGE_DERIVATION(texel_position)
{
    uint32_t count = has_dimension(type, SpvDimCube) ? 3 : layered_coordinates(type);
    return type->image.multisampled ? NULL : vector_type(SCALAR_INT, count);
}

/* Of an image that may have mipmaps. */
IMAGE_DERIVATION(level_position)
{
    return has_dimension(type, SpvDimRect) || has_dimension(type, SpvDimBuffer) ? NULL : texel_position_of(type);
}

IMAGE_DERIVATION(sample_position)
{
    return type->image.multisampled ? vector_type(SCALAR_INT, layered_coordinates(type)) : NULL;
}

IMAGE_DERIVATION(image_size)
{
    return vector_type(SCALAR_INT, layered_coordinates(type) - has_dimension(type, SpvDimCube));
}
