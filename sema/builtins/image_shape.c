/* Derives the types in a texture or image function's signature from the type of its sampler or image (GLSL 4.60, 8.9
 * and 8.12). For a sampler2DArray, `coordinates` is vec3, `gradient` is vec2 and `image_size` is ivec3. A derivation
 * returns NULL if it does not apply, as `texel_offset` does for a cube, and then that overload does not exist. */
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

/* A shadow sampler returns a scalar, the result of the depth comparison. */
IMAGE_DERIVATION(texel)
{
    return vector_type(type->scalar, type->image.shadow ? 1 : 4);
}

/* GL_ARB_sparse_texture2 has no overloads for one-dimensional images. */
IMAGE_DERIVATION(sparse_texel)
{
    return spatial_coordinates(type) > 1 ? texel_of(type) : NULL;
}

/* For a shadow sampler, the last component is the depth reference. It is at least the third, even in one dimension. */
IMAGE_DERIVATION(coordinates)
{
    uint32_t count = layered_coordinates(type);
    return vector_type(SCALAR_FLOAT, !type->image.shadow ? count : count == 1 ? 3 : count + 1);
}

/* The coordinates of a shadow sampler, for the functions that take the depth reference as a separate argument. */
IMAGE_DERIVATION(compared_position)
{
    uint32_t count = layered_coordinates(type);
    return vector_type(SCALAR_FLOAT, count == 1 ? 2 : count);
}

/* The coordinates and the projective divisor, for the overloads where these take fewer than four components. */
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

/* Integer coordinates. A cube array has three, like a cube: the third is 6 * layer + face. */
IMAGE_DERIVATION(texel_position)
{
    uint32_t count = has_dimension(type, SpvDimCube) ? 3 : layered_coordinates(type);
    return type->image.multisampled ? NULL : vector_type(SCALAR_INT, count);
}

/* As texel_position, but only for images that can have mipmaps. */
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
