/* The numbers by which OpenGL's queries name a uniform's type (OpenGL 4.6, table 7.3, and the extensions for 16 and 64
 * bits). Most run in order, so a table holds only the first of each run. */
#include "driver/library.h"

static const struct {
    uint16_t scalar, vector2, matrix2;
} numbers[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {0x8b56, 0x8b57},          [SCALAR_INT8] = {0x8fe0, 0x8fe1},
    [SCALAR_UINT8] = {0x8fec, 0x8fed},         [SCALAR_INT16] = {0x8fe4, 0x8fe5},
    [SCALAR_UINT16] = {0x8ff0, 0x8ff1},        [SCALAR_INT] = {0x1404, 0x8b53},
    [SCALAR_UINT] = {0x1405, 0x8dc6},          [SCALAR_INT64] = {0x140e, 0x8fe9},
    [SCALAR_UINT64] = {0x140f, 0x8ff5},        [SCALAR_FLOAT16] = {0x8ff8, 0x8ff9, 0x91c5},
    [SCALAR_FLOAT] = {0x1406, 0x8b50, 0x8b5a}, [SCALAR_DOUBLE] = {0x140a, 0x8ffc, 0x8f46},
};

enum { FLOAT_MAT2X3 = 0x8b65, ATOMIC_COUNTER = 0x92db, SHAPES = 11 };

/* The samplers by float, int, uint and shadow. The float images follow one another in this order, and then the others.
 */
static const struct {
    SpvDim dimension;
    bool arrayed, multisampled;
    uint16_t samplers[4];
} shapes[SHAPES] = {
    {SpvDim1D, false, false, {0x8b5d, 0x8dc9, 0x8dd1, 0x8b61}},
    {SpvDim2D, false, false, {0x8b5e, 0x8dca, 0x8dd2, 0x8b62}},
    {SpvDim3D, false, false, {0x8b5f, 0x8dcb, 0x8dd3}},
    {SpvDimRect, false, false, {0x8b63, 0x8dcd, 0x8dd5, 0x8b64}},
    {SpvDimCube, false, false, {0x8b60, 0x8dcc, 0x8dd4, 0x8dc5}},
    {SpvDimBuffer, false, false, {0x8dc2, 0x8dd0, 0x8dd8}},
    {SpvDim1D, true, false, {0x8dc0, 0x8dce, 0x8dd6, 0x8dc3}},
    {SpvDim2D, true, false, {0x8dc1, 0x8dcf, 0x8dd7, 0x8dc4}},
    {SpvDimCube, true, false, {0x900c, 0x900e, 0x900f, 0x900d}},
    {SpvDim2D, false, true, {0x9108, 0x9109, 0x910a}},
    {SpvDim2D, true, true, {0x910b, 0x910c, 0x910d}},
};

static uint32_t image_number(const Type *type)
{
    enum { IMAGE_1D = 0x904c, SHADOW = 3 };
    ImageTraits image = type->image;
    uint32_t column = type->scalar == SCALAR_INT ? 1 : type->scalar == SCALAR_UINT ? 2 : 0;
    for (uint32_t i = 0; i < SHAPES && scalar_width(type->scalar) == 32; i++)
        if (shapes[i].dimension == image.dimension && shapes[i].arrayed == image.arrayed &&
            shapes[i].multisampled == image.multisampled)
            return image.role == IMAGE_STORAGE ? IMAGE_1D + column * SHAPES + i
                                               : shapes[i].samplers[image.shadow ? SHADOW : column];
    return 0;
}

/* The square ones, and then 2x3, 2x4, 3x2, 3x4, 4x2 and 4x3. */
static uint32_t matrix_number(const Type *type)
{
    uint32_t first = numbers[type->scalar].matrix2;
    if (!first || type->rows == type->columns)
        return first ? first + type->rows - 2 : 0;
    return (type->scalar == SCALAR_FLOAT ? FLOAT_MAT2X3 : first + 3) + 2 * (type->columns - 2) + type->rows - 2 -
           (type->rows > type->columns);
}

uint32_t opengl_type(const Type *type)
{
    if (type->kind == TYPE_IMAGE)
        return image_number(type);
    if (type->kind == TYPE_MATRIX)
        return matrix_number(type);
    if (!is_numeric(type) || !numbers[type->scalar].scalar)
        return has_trait(type, TRAIT_counter) ? ATOMIC_COUNTER : 0;
    return type->kind == TYPE_SCALAR ? numbers[type->scalar].scalar : numbers[type->scalar].vector2 + type->rows - 2u;
}
