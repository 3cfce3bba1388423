/* What follows from the shape of a sampler, texture or image type. */
#ifndef SEMA_PROGRAM_IMAGE_H
#define SEMA_PROGRAM_IMAGE_H

#include "sema/program/type.h"

/* How many coordinates pick a point in one layer. A cube takes a direction. */
static inline uint32_t spatial_coordinates(const Type *image)
{
    SpvDim dimension = image->image.dimension;
    if (dimension == SpvDim1D || dimension == SpvDimBuffer)
        return 1;
    return dimension == SpvDim3D || dimension == SpvDimCube ? 3 : 2;
}

static inline bool has_image_role(const Type *type, ImageRole role)
{
    return type->kind == TYPE_IMAGE && type->image.role == role;
}

#endif
