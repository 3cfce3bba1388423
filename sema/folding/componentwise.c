/* Operations in which each component of the result comes from the same component of the operands. */
#include <math.h>
#include <spirv/unified1/AMD_shader_trinary_minmax.h>

#include "base/grammar.h"
#include "sema/folding/fold.h"
#include "sema/folding/folders.h"

/* One component of each operand, read in every way that an operation may want. */
typedef struct {
    uint64_t bits[MOST_FOLDED_OPERANDS];
    int64_t integers[MOST_FOLDED_OPERANDS];
    double reals[MOST_FOLDED_OPERANDS];
    Scalar scalar; /* of the first operand */
} Lane;

/* Division by zero and shifts past the width are undefined in GLSL, so any result will do. The code only has to avoid
 * undefined behaviour in C. */
static uint64_t divide_signed(int64_t a, int64_t b)
{
    return !b ? UINT64_MAX : b == -1 ? 0 - (uint64_t)a : (uint64_t)(a / b);
}

static uint64_t modulo_signed(int64_t a, int64_t b)
{
    int64_t remainder = !b || b == -1 ? 0 : a % b;
    return (uint64_t)(remainder && (remainder < 0) != (b < 0) ? remainder + b : remainder);
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static uint64_t extract_field(uint64_t value, uint64_t offset, uint64_t count, bool is_signed)
{
    uint64_t mask = low_bits(count), field = value >> (offset & 63) & mask;
    return is_signed && field > mask / 2 ? field | ~mask : field;
}

static uint64_t insert_field(uint64_t base, uint64_t field, uint64_t offset, uint64_t count)
{
    uint64_t mask = low_bits(count) << (offset & 63);
    return (base & ~mask) | (field << (offset & 63) & mask);
}

static uint64_t reverse_bits(uint64_t value, uint32_t width)
{
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < width; i++)
        reversed = reversed << 1 | (value >> i & 1);
    return reversed;
}

static int highest_bit(uint64_t value)
{
    int position = -1;
    for (; value; value >>= 1)
        position++;
    return position;
}

static double rounded(Scalar scalar, double value)
{
    return decode_float(scalar, encode_float(scalar, value));
}

/* Each step is rounded as at run time, because a quotient just below an integer would change the result by all of y. */
static double modulo_real(Scalar scalar, double x, double y)
{
    return x - rounded(scalar, y * floor(rounded(scalar, x / y)));
}

static double smooth_step(double from, double to, double x)
{
    double t = fmin(fmax((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

#define PI 3.14159265358979323846
#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((a) < (b) ? (b) : (a))
#define MIDDLE(a, b, c) GREATER(LESSER(a, b), LESSER(GREATER(a, b), c))
#define TRINARY(name) EXTENDED(trinary_minmax, AMD_shader_trinary_minmax##name##AMD)

/* Each row gives a component of the result from the operands' components: a, b, c and d as bits, i, j and k as signed
 * integers, x, y and z as reals. */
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
    ROW(SpvOpShiftLeftLogical, a << (b & (width - 1)))                                                                 \
    ROW(SpvOpShiftRightLogical, a >> (b & (width - 1)))                                                                \
    ROW(SpvOpShiftRightArithmetic, i >> (b & (width - 1)))                                                             \
    ROW(SpvOpSConvert, i)                                                                                              \
    ROW(SpvOpUConvert, a)                                                                                              \
    ROW(SpvOpLogicalAnd, (a && b))                                                                                     \
    ROW(SpvOpLogicalOr, a || b)                                                                                        \
    ROW(SpvOpLogicalNot, !a)                                                                                           \
    ROW(SpvOpLogicalEqual, a == b)                                                                                     \
    ROW(SpvOpLogicalNotEqual, a != b)                                                                                  \
    ROW(SpvOpSelect, a ? b : c)                                                                                        \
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
    ROW(SpvOpFOrdGreaterThanEqual, x >= y)                                                                             \
    ROW(SpvOpIsNan, isnan(x) != 0)                                                                                     \
    ROW(SpvOpIsInf, isinf(x) != 0)                                                                                     \
    ROW(SpvOpExpectKHR, a)                                                                                             \
    ROW(SpvOpBitFieldSExtract, extract_field(a, b, c, true))                                                           \
    ROW(SpvOpBitFieldUExtract, extract_field(a, b, c, false))                                                          \
    ROW(SpvOpBitFieldInsert, insert_field(a, b, c, d))                                                                 \
    ROW(SpvOpBitReverse, reverse_bits(a, width))                                                                       \
    ROW(SpvOpBitCount, count_bits(a))                                                                                  \
    ROW(STANDARD(FindILsb), highest_bit(a &(0 - a)))                                                                   \
    ROW(STANDARD(FindUMsb), highest_bit(a))                                                                            \
    ROW(STANDARD(FindSMsb), highest_bit((uint64_t)(i < 0 ? ~i : i)))                                                   \
    ROW(STANDARD(SAbs), i < 0 ? 0 - a : a)                                                                             \
    ROW(STANDARD(SSign), (i > 0) - (i < 0))                                                                            \
    ROW(STANDARD(SMin), LESSER(i, j))                                                                                  \
    ROW(STANDARD(UMin), LESSER(a, b))                                                                                  \
    ROW(STANDARD(SMax), GREATER(i, j))                                                                                 \
    ROW(STANDARD(UMax), GREATER(a, b))                                                                                 \
    ROW(TRINARY(SMin3), LESSER(LESSER(i, j), k))                                                                       \
    ROW(TRINARY(UMin3), LESSER(LESSER(a, b), c))                                                                       \
    ROW(TRINARY(SMax3), GREATER(GREATER(i, j), k))                                                                     \
    ROW(TRINARY(UMax3), GREATER(GREATER(a, b), c))                                                                     \
    ROW(TRINARY(SMid3), MIDDLE(i, j, k))                                                                               \
    ROW(TRINARY(UMid3), MIDDLE(a, b, c))                                                                               \
    ROW(STANDARD(SClamp), LESSER(GREATER(i, j), k))                                                                    \
    ROW(STANDARD(UClamp), LESSER(GREATER(a, b), c))

/* These compute in doubles, and round to the result's type. A double has more than twice a float's digits, so for the
 * basic operations that second rounding still gives the correctly rounded result. FMin, FMax and FClamp are undefined
 * for a NaN, so they may fold as NMin, NMax and NClamp do. */
#define REAL_FOLDERS(ROW)                                                                                              \
    ROW(SpvOpFAdd, x + y)                                                                                              \
    ROW(SpvOpFSub, x - y)                                                                                              \
    ROW(SpvOpFMul, (x * y))                                                                                            \
    ROW(SpvOpVectorTimesScalar, (x * y))                                                                               \
    ROW(SpvOpMatrixTimesScalar, (x * y))                                                                               \
    ROW(SpvOpFDiv, x / y)                                                                                              \
    ROW(SpvOpFNegate, -x)                                                                                              \
    ROW(SpvOpFMod, modulo_real(lane->scalar, x, y))                                                                    \
    ROW(STANDARD(Radians), (x * (PI / 180)))                                                                           \
    ROW(STANDARD(Degrees), (x * (180 / PI)))                                                                           \
    ROW(STANDARD(Sin), sin(x))                                                                                         \
    ROW(STANDARD(Cos), cos(x))                                                                                         \
    ROW(STANDARD(Tan), tan(x))                                                                                         \
    ROW(STANDARD(Asin), asin(x))                                                                                       \
    ROW(STANDARD(Acos), acos(x))                                                                                       \
    ROW(STANDARD(Atan), atan(x))                                                                                       \
    ROW(STANDARD(Sinh), sinh(x))                                                                                       \
    ROW(STANDARD(Cosh), cosh(x))                                                                                       \
    ROW(STANDARD(Tanh), tanh(x))                                                                                       \
    ROW(STANDARD(Asinh), asinh(x))                                                                                     \
    ROW(STANDARD(Acosh), acosh(x))                                                                                     \
    ROW(STANDARD(Atanh), atanh(x))                                                                                     \
    ROW(STANDARD(Exp), exp(x))                                                                                         \
    ROW(STANDARD(Log), log(x))                                                                                         \
    ROW(STANDARD(Exp2), exp2(x))                                                                                       \
    ROW(STANDARD(Log2), log2(x))                                                                                       \
    ROW(STANDARD(Sqrt), sqrt(x))                                                                                       \
    ROW(STANDARD(Floor), floor(x))                                                                                     \
    ROW(STANDARD(Ceil), ceil(x))                                                                                       \
    ROW(STANDARD(Trunc), trunc(x))                                                                                     \
    ROW(STANDARD(Atan2), atan2(x, y))                                                                                  \
    ROW(STANDARD(Pow), pow(x, y))                                                                                      \
    ROW(STANDARD(InverseSqrt), 1 / sqrt(x))                                                                            \
    ROW(STANDARD(Round), nearbyint(x))                                                                                 \
    ROW(STANDARD(RoundEven), nearbyint(x))                                                                             \
    ROW(STANDARD(Fract), x - floor(x))                                                                                 \
    ROW(STANDARD(FAbs), fabs(x))                                                                                       \
    ROW(STANDARD(FSign), (x > 0) - (x < 0))                                                                            \
    ROW(STANDARD(FMin), fmin(x, y))                                                                                    \
    ROW(STANDARD(NMin), fmin(x, y))                                                                                    \
    ROW(STANDARD(FMax), fmax(x, y))                                                                                    \
    ROW(STANDARD(NMax), fmax(x, y))                                                                                    \
    ROW(TRINARY(FMin3), fmin(fmin(x, y), z))                                                                           \
    ROW(TRINARY(FMax3), fmax(fmax(x, y), z))                                                                           \
    ROW(TRINARY(FMid3), fmax(fmin(x, y), fmin(fmax(x, y), z)))                                                         \
    ROW(STANDARD(FClamp), fmin(fmax(x, y), z))                                                                         \
    ROW(STANDARD(NClamp), fmin(fmax(x, y), z))                                                                         \
    ROW(STANDARD(FMix), (x * (1 - z) + y * z))                                                                         \
    ROW(STANDARD(Step), !(y < x))                                                                                      \
    ROW(STANDARD(SmoothStep), smooth_step(x, y, z))                                                                    \
    ROW(STANDARD(Fma), fma(x, y, z))                                                                                   \
    ROW(STANDARD(Ldexp), ldexp(x, (int)j))

static bool fold_lane(Operation operation, const Lane *lane, Scalar scalar, uint64_t *result)
{
    uint64_t a = lane->bits[0], b = lane->bits[1], c = lane->bits[2], d = lane->bits[3];
    int64_t i = lane->integers[0], j = lane->integers[1], k = lane->integers[2];
    double x = lane->reals[0], y = lane->reals[1], z = lane->reals[2], real;
    uint32_t width = scalar_width(lane->scalar);
#define INTEGER_CASE(operation, value)                                                                                 \
    case operation:                                                                                                    \
        *result = wrap_to_width(scalar, (uint64_t)(value));                                                            \
        return true;
#define REAL_CASE(operation, value)                                                                                    \
    case operation:                                                                                                    \
        real = (value);                                                                                                \
        break;
    switch (operation) {
        INTEGER_FOLDERS(INTEGER_CASE)
        REAL_FOLDERS(REAL_CASE) /* NOLINT(bugprone-branch-clone): several rows agree */
    default:
        /* GLSL 4.60, 4.3.3: the derivative of a constant is a constant zero. */
        return opcode_row(operation)->class == CLASS_DERIVATIVE;
    }
    *result = encode_float(scalar, isnan(x) || isnan(y) || isnan(z) ? real : with_portable_nan(real));
    return true;
}

bool fold_componentwise(const Folding *folding)
{
    const Constant *const *operands = folding->operands;
    const Type *type = folding->result->type;
    for (uint32_t i = 0; i < folding->count; i++)
        if (operands[i]->type->kind != TYPE_SCALAR && operands[i]->type->scalar_count != type->scalar_count)
            return false;
    for (uint32_t component = 0; component < type->scalar_count; component++) {
        Lane lane = {.scalar = operands[0]->type->scalar};
        for (uint32_t i = 0; i < folding->count; i++) {
            const Type *operand = operands[i]->type;
            lane.bits[i] = operands[i]->bits[operand->kind == TYPE_SCALAR ? 0 : component];
            lane.integers[i] = sign_extend(operand->scalar, lane.bits[i]);
            lane.reals[i] = is_float(operand->scalar) ? decode_float(operand->scalar, lane.bits[i]) : 0;
        }
        if (!fold_lane(folding->operation, &lane, type->scalar, &folding->result->bits[component]))
            return false;
    }
    return true;
}

bool fold_integer_arrays(Operation operation, const IntegerArray *operands, uint32_t count, uint32_t *results)
{
    const IntegerArray first = operands[0], second = operands[1], third = operands[2], fourth = operands[3];
    const uint32_t width = 32;
#define ARRAY_CASE(operation, value)                                                                                   \
    case operation:                                                                                                    \
        for (uint32_t n = 0; n < count; n++) {                                                                         \
            uint32_t a = first.items[n] + first.addend, b = second.items[n] + second.addend;                           \
            uint32_t c = third.items[n] + third.addend, d = fourth.items[n] + fourth.addend;                           \
            int64_t i = (int32_t)a, j = (int32_t)b, k = (int32_t)c;                                                    \
            double x = a, y = b;                                                                                       \
            (void)d, (void)i, (void)j, (void)k, (void)x, (void)y;                                                      \
            results[n] = (uint32_t)(value);                                                                            \
        }                                                                                                              \
        return true;
    switch (operation) {
        INTEGER_FOLDERS(ARRAY_CASE) /* NOLINT(bugprone-branch-clone): several rows agree */
    default:
        return false;
    }
}
