#include "sema/constants/fold.h"

#include <math.h>

enum { MOST_FOLDED_OPERANDS = 4 };

/* One component of each operand, read in every way that an operation may want. */
typedef struct {
    uint64_t bits[MOST_FOLDED_OPERANDS];
    int64_t integers[MOST_FOLDED_OPERANDS];
    double reals[MOST_FOLDED_OPERANDS];
    uint32_t width;
} Lane;

/* Division by zero and shifts past the width are undefined in GLSL; they only must not be so in C. */
static uint64_t divide_signed(int64_t a, int64_t b)
{
    return !b ? UINT64_MAX : b == -1 ? 0 - (uint64_t)a : (uint64_t)(a / b);
}

static uint64_t modulo_signed(int64_t a, int64_t b)
{
    int64_t remainder = !b || b == -1 ? 0 : a % b;
    return (uint64_t)(remainder && (remainder < 0) != (b < 0) ? remainder + b : remainder);
}

/* Each row gives a component of the result from the components a and b (bits), i and j (signed), x and y (real). */
#define INTEGER_FOLDERS(ROW)                                                                                           \
    ROW(SpvOpIAdd, a + b)                                                                                              \
    ROW(SpvOpISub, a - b)                                                                                              \
    ROW(SpvOpIMul, (a * b))                                                                                            \
    ROW(SpvOpUDiv, b ? a / b : UINT64_MAX)                                                                             \
    ROW(SpvOpUMod, b ? a % b : 0)                                                                                      \
    ROW(SpvOpSDiv, divide_signed(i, j))                                                                                \
    ROW(SpvOpSMod, modulo_signed(i, j))                                                                                \
    ROW(SpvOpSNegate, 0 - a)                                                                                           \
    ROW(SpvOpNot, ~a)                                                                                                  \
    ROW(SpvOpBitwiseAnd, (a & b))                                                                                      \
    ROW(SpvOpBitwiseOr, a | b)                                                                                         \
    ROW(SpvOpBitwiseXor, a ^ b)                                                                                        \
    ROW(SpvOpShiftLeftLogical, a << (b & (lane->width - 1)))                                                           \
    ROW(SpvOpShiftRightLogical, a >> (b & (lane->width - 1)))                                                          \
    ROW(SpvOpShiftRightArithmetic, i >> (b & (lane->width - 1)))                                                       \
    ROW(SpvOpSConvert, i)                                                                                              \
    ROW(SpvOpUConvert, a)                                                                                              \
    ROW(SpvOpLogicalAnd, (a && b))                                                                                     \
    ROW(SpvOpLogicalOr, a || b)                                                                                        \
    ROW(SpvOpLogicalNot, !a)                                                                                           \
    ROW(SpvOpLogicalEqual, a == b)                                                                                     \
    ROW(SpvOpLogicalNotEqual, a != b)                                                                                  \
    ROW(SpvOpSelect, a ? b : lane->bits[2])                                                                            \
    ROW(SpvOpIEqual, a == b)                                                                                           \
    ROW(SpvOpINotEqual, a != b)                                                                                        \
    ROW(SpvOpULessThan, a < b)                                                                                         \
    ROW(SpvOpULessThanEqual, a <= b)                                                                                   \
    ROW(SpvOpUGreaterThan, a > b)                                                                                      \
    ROW(SpvOpUGreaterThanEqual, a >= b)                                                                                \
    ROW(SpvOpSLessThan, i < j)                                                                                         \
    ROW(SpvOpSLessThanEqual, i <= j)                                                                                   \
    ROW(SpvOpSGreaterThan, i > j)                                                                                      \
    ROW(SpvOpSGreaterThanEqual, i >= j)                                                                                \
    ROW(SpvOpFOrdEqual, x == y)                                                                                        \
    ROW(SpvOpFUnordNotEqual, x != y)                                                                                   \
    ROW(SpvOpFOrdLessThan, x < y)                                                                                      \
    ROW(SpvOpFOrdLessThanEqual, x <= y)                                                                                \
    ROW(SpvOpFOrdGreaterThan, x > y)                                                                                   \
    ROW(SpvOpFOrdGreaterThanEqual, x >= y)

/* A double has more than twice a float's digits, so rounding these once more gives the correctly rounded result. */
#define REAL_FOLDERS(ROW)                                                                                              \
    ROW(SpvOpFAdd, x + y)                                                                                              \
    ROW(SpvOpFSub, x - y)                                                                                              \
    ROW(SpvOpFMul, (x * y))                                                                                            \
    ROW(SpvOpVectorTimesScalar, (x * y))                                                                               \
    ROW(SpvOpMatrixTimesScalar, (x * y))                                                                               \
    ROW(SpvOpFDiv, x / y)                                                                                              \
    ROW(SpvOpFNegate, -x)

static bool fold_lane(Operation operation, const Lane *lane, Scalar scalar, uint64_t *result)
{
    uint64_t a = lane->bits[0], b = lane->bits[1];
    int64_t i = lane->integers[0], j = lane->integers[1];
    double x = lane->reals[0], y = lane->reals[1];
#define INTEGER_CASE(operation, value)                                                                                 \
    case operation:                                                                                                    \
        *result = wrap_to_width(scalar, (uint64_t)(value));                                                            \
        return true;
#define REAL_CASE(operation, value)                                                                                    \
    case operation:                                                                                                    \
        *result = encode_float(scalar, value);                                                                         \
        return true;
    switch (operation) {
        INTEGER_FOLDERS(INTEGER_CASE)
        REAL_FOLDERS(REAL_CASE)
    default:
        return false;
    }
}

static const Constant *fold_componentwise(Arena *arena, Operation operation, const Type *type,
                                          const Constant *const *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (operands[i]->type->scalar_count != 1 && operands[i]->type->scalar_count != type->scalar_count)
            return NULL;
    Constant *result = new_constant(arena, type);
    for (uint32_t component = 0; component < type->scalar_count; component++) {
        Lane lane = {.width = scalar_width(operands[0]->type->scalar)};
        for (uint32_t i = 0; i < count; i++) {
            const Type *operand = operands[i]->type;
            lane.bits[i] = operands[i]->bits[operand->kind == TYPE_SCALAR ? 0 : component];
            lane.integers[i] = sign_extend(operand->scalar, lane.bits[i]);
            lane.reals[i] = is_float(operand->scalar) ? decode_float(operand->scalar, lane.bits[i]) : 0;
        }
        if (!fold_lane(operation, &lane, type->scalar, &result->bits[component]))
            return NULL;
    }
    return result;
}

/* A vector on the left is a row. This serves dot products too. */
static const Constant *fold_product(Arena *arena, const Type *type, const Constant *left, const Constant *right)
{
    uint32_t terms = right->type->rows, rows = left->type->scalar_count / terms;
    Constant *result = new_constant(arena, type);
    for (uint32_t i = 0; i < type->scalar_count; i++) {
        double sum = constant_real(left, i % rows) * constant_real(right, i / rows * terms);
        for (uint32_t k = 1; k < terms; k++)
            sum += constant_real(left, k * rows + i % rows) * constant_real(right, i / rows * terms + k);
        result->bits[i] = encode_float(type->scalar, sum);
    }
    return result;
}

/* Where the widths differ, earlier components take the lower bits. */
static const Constant *fold_bit_cast(Arena *arena, const Type *type, const Constant *operand)
{
    uint32_t from = scalar_width(operand->type->scalar), to = scalar_width(type->scalar);
    Constant *result = new_constant(arena, type);
    for (uint32_t bit = 0; bit < to * type->scalar_count; bit += 8)
        result->bits[bit / to] |= (operand->bits[bit / from] >> bit % from & 0xff) << bit % to;
    return result;
}

static const Constant *fold_reduction(Arena *arena, bool wants_all, const Constant *operand)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < operand->type->scalar_count; i++)
        count += operand->bits[i] != 0;
    return scalar_constant(arena, SCALAR_BOOL, wants_all ? count == operand->type->scalar_count : count > 0);
}

const Constant *fold_operation(Arena *arena, Operation operation, const Type *result, const Constant *const *operands,
                               uint32_t count)
{
    if (!count || count > MOST_FOLDED_OPERANDS || !is_numeric(result))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (operands[i]->parts)
            return NULL;
    switch (operation) {
    case SpvOpDot:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
        return fold_product(arena, result, operands[0], operands[1]);
    case SpvOpFConvert:
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return fold_conversion(arena, result, operands[0]);
    case SpvOpBitcast:
        return fold_bit_cast(arena, result, operands[0]);
    case SpvOpAll:
    case SpvOpAny:
        return fold_reduction(arena, operation == SpvOpAll, operands[0]);
    default:
        return fold_componentwise(arena, operation, result, operands, count);
    }
}

const Constant *fold_conversion(Arena *arena, const Type *result, const Constant *operand)
{
    Constant *converted = new_constant(arena, result);
    for (uint32_t i = 0; i < result->scalar_count; i++)
        converted->bits[i] = convert_bits(operand->type->scalar, result->scalar, operand->bits[i]);
    return converted;
}

static void fill_matrix(Constant *matrix, const Constant *source)
{
    const Type *type = matrix->type, *from = source->type;
    for (uint32_t column = 0; column < type->columns; column++)
        for (uint32_t row = 0; row < type->rows; row++) {
            uint64_t *bits = &matrix->bits[column * type->rows + row];
            if (from->kind == TYPE_MATRIX && column < from->columns && row < from->rows)
                *bits = source->bits[column * from->rows + row];
            else if (column == row)
                *bits = from->kind == TYPE_SCALAR ? source->bits[0] : encode_float(type->scalar, 1);
        }
}

const Constant *fold_constructor(Arena *arena, const Type *result, const Constant *const *operands, uint32_t count)
{
    Constant *constant = new_constant(arena, result);
    if (constant->parts) {
        memcpy(constant->parts, operands, count * sizeof(const Constant *));
    } else if (result->kind == TYPE_MATRIX && count == 1 && operands[0]->type->kind != TYPE_VECTOR) {
        fill_matrix(constant, operands[0]);
    } else {
        /* A lone scalar is taken again and again. */
        for (uint32_t filled = 0, i = 0; filled < result->scalar_count; i = (i + 1) % count)
            for (uint32_t j = 0; j < operands[i]->type->scalar_count && filled < result->scalar_count; j++)
                constant->bits[filled++] = operands[i]->bits[j];
    }
    return constant;
}
