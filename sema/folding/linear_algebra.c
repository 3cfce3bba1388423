/* Products, and the geometric and matrix functions (GLSL 4.60, 5.10, 8.5 and 8.6). They are worked out in doubles and
 * rounded once. */
#include <math.h>

#include "sema/folding/folders.h"

/* A scalar, vector or matrix, column by column. */
typedef struct {
    double at[16];
    uint32_t rows, columns;
} Reals;

/* Gives component `i` of the result. */
typedef double ComponentFolder(const Reals *operands, uint32_t i);

static double dot(const Reals *a, const Reals *b)
{
    double sum = a->at[0] * b->at[0];
    for (uint32_t i = 1; i < a->rows; i++)
        sum += a->at[i] * b->at[i];
    return sum;
}

/* Any product of vectors and matrices. A vector on the left counts as a row, so this gives dot products too. */
static double fold_product(const Reals *operands, uint32_t i)
{
    const Reals *left = &operands[0], *right = &operands[1];
    ASSERT(right->rows > 0); /* a product has two operands */
    uint32_t terms = right->rows, rows = left->rows * left->columns / terms;
    ASSERT(rows > 0); /* and their sizes agree */
    uint32_t start = i / rows * terms;
    double sum = left->at[i % rows] * right->at[start];
    for (uint32_t k = 1; k < terms; k++)
        sum += left->at[k * rows + i % rows] * right->at[start + k];
    return sum;
}

static double fold_length(const Reals *operands, uint32_t i)
{
    (void)i;
    return sqrt(dot(operands, operands));
}

static double fold_distance(const Reals *operands, uint32_t i)
{
    Reals difference = operands[0];
    for (uint32_t k = 0; k < difference.rows; k++)
        difference.at[k] -= operands[1].at[k];
    return fold_length(&difference, i);
}

static double fold_normalize(const Reals *operands, uint32_t i)
{
    return operands->at[i] / fold_length(operands, i);
}

static double fold_cross(const Reals *operands, uint32_t i)
{
    const double *x = operands[0].at, *y = operands[1].at;
    return x[(i + 1) % 3] * y[(i + 2) % 3] - y[(i + 1) % 3] * x[(i + 2) % 3];
}

static double fold_face_forward(const Reals *operands, uint32_t i)
{
    return dot(&operands[2], &operands[1]) < 0 ? operands[0].at[i] : -operands[0].at[i];
}

static double fold_reflect(const Reals *operands, uint32_t i)
{
    const Reals *incident = &operands[0], *normal = &operands[1];
    return incident->at[i] - 2 * dot(normal, incident) * normal->at[i];
}

static double fold_refract(const Reals *operands, uint32_t i)
{
    const Reals *incident = &operands[0], *normal = &operands[1];
    double eta = operands[2].at[0], cosine = dot(normal, incident), k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * incident->at[i] - (eta * cosine + sqrt(k)) * normal->at[i];
}

static double fold_outer_product(const Reals *operands, uint32_t i)
{
    return operands[0].at[i % operands[0].rows] * operands[1].at[i / operands[0].rows];
}

static double fold_transpose(const Reals *matrix, uint32_t i)
{
    return matrix->at[i % matrix->columns * matrix->rows + i / matrix->columns];
}

static double fold_determinant(const Reals *matrix, uint32_t i);

static double cofactor(const Reals *matrix, uint32_t column, uint32_t row)
{
    uint32_t size = matrix->rows, count = 0;
    if (size == 1)
        return 1;
    Reals minor = {.rows = size - 1, .columns = size - 1};
    for (uint32_t i = 0; i < size * size; i++)
        if (i / size != column && i % size != row)
            minor.at[count++] = matrix->at[i];
    return ((column + row) % 2 ? -1 : 1) * fold_determinant(&minor, 0);
}

static double fold_determinant(const Reals *matrix, uint32_t i)
{
    (void)i;
    double sum = 0;
    for (uint32_t row = 0; row < matrix->rows; row++)
        sum += matrix->at[row] * cofactor(matrix, 0, row);
    return sum;
}

static double fold_inverse(const Reals *matrix, uint32_t i)
{
    return cofactor(matrix, i % matrix->rows, i / matrix->rows) / fold_determinant(matrix, 0);
}

static ComponentFolder *find_folder(Operation operation)
{
    static const struct {
        Operation operation;
        ComponentFolder *folder;
    } rows[] = {
        {SpvOpDot, fold_product},
        {SpvOpVectorTimesMatrix, fold_product},
        {SpvOpMatrixTimesVector, fold_product},
        {SpvOpMatrixTimesMatrix, fold_product},
        {SpvOpOuterProduct, fold_outer_product},
        {SpvOpTranspose, fold_transpose},
        {STANDARD(Determinant), fold_determinant},
        {STANDARD(MatrixInverse), fold_inverse},
        {STANDARD(Length), fold_length},
        {STANDARD(Distance), fold_distance},
        {STANDARD(Normalize), fold_normalize},
        {STANDARD(Cross), fold_cross},
        {STANDARD(FaceForward), fold_face_forward},
        {STANDARD(Reflect), fold_reflect},
        {STANDARD(Refract), fold_refract},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].operation == operation)
            return rows[i].folder;
    return NULL;
}

bool fold_linear_algebra(const Folding *folding)
{
    ComponentFolder *folder = find_folder(folding->operation);
    if (!folder)
        return false;
    Reals operands[MOST_FOLDED_OPERANDS] = {0};
    for (uint32_t i = 0; i < folding->count; i++) {
        const Type *type = folding->operands[i]->type;
        if (type->scalar_count > COUNT_OF(operands[i].at))
            return false;
        operands[i].rows = type->scalar_count / type->columns;
        operands[i].columns = type->columns;
        for (uint32_t k = 0; k < type->scalar_count; k++)
            operands[i].at[k] = constant_real(folding->operands[i], k);
    }
    Constant *result = folding->result;
    for (uint32_t i = 0; i < result->type->scalar_count; i++)
        result->bits[i] = encode_float(result->type->scalar, with_portable_nan(folder(operands, i)));
    return true;
}
