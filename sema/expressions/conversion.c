#include "sema/expressions/conversion.h"

#include "sema/analyzer/nodes.h"
#include "sema/expressions/mismatch.h"
#include "sema/folding/fold.h"
#include "sema/folding/widening.h"

/* The feature that allows arithmetic on each small scalar. Without it, the type is storage-only. */
static const Availability arithmetic_features[SCALAR_COUNT] = {
    [SCALAR_INT8] = FEATURE_int8_arithmetic,       [SCALAR_UINT8] = FEATURE_int8_arithmetic,
    [SCALAR_INT16] = FEATURE_int16_arithmetic,     [SCALAR_UINT16] = FEATURE_int16_arithmetic,
    [SCALAR_FLOAT16] = FEATURE_float16_arithmetic,
};

/* The first scalar in the type that lacks arithmetic, or SCALAR_COUNT. */
static Scalar storage_only_scalar(const Sema *sema, const Type *type, Range range)
{
    for (uint32_t small = type->contains & (CONTAINS_8_BIT | CONTAINS_16_BIT); small; small &= small - 1)
        if (!has_feature(sema, arithmetic_features[lowest_bit(small)], range))
            return (Scalar)lowest_bit(small);
    return SCALAR_COUNT;
}

bool has_arithmetic(const Sema *sema, const Type *type, Range range)
{
    return storage_only_scalar(sema, type, range) == SCALAR_COUNT;
}

bool require_arithmetic(Sema *sema, const Type *type, Range range)
{
    Scalar scalar = storage_only_scalar(sema, type, range);
    return scalar == SCALAR_COUNT ||
           require_available(sema->context, arithmetic_features[scalar], range, "computing with '%s'", TYPE_NAME(type));
}

Scalar working_scalar(const Sema *sema, Scalar scalar, Range range)
{
    static const Scalar wide[] = {
        [CATEGORY_FLOAT] = SCALAR_FLOAT, [CATEGORY_SIGNED] = SCALAR_INT, [CATEGORY_UNSIGNED] = SCALAR_UINT};
    return has_arithmetic(sema, vector_type(scalar, 1), range) ? scalar : wide[scalar_category(scalar)];
}

/* The conversions that can be implicit: to a wider type, signed to unsigned, and integer to a float at
 * least as wide. */
static bool is_widening(Scalar from, Scalar to)
{
    uint32_t from_width = scalar_width(from), to_width = scalar_width(to);
    if (is_integer(from) && is_integer(to))
        return to_width > from_width || (to_width == from_width && scalar_category(to) == CATEGORY_UNSIGNED);
    if (is_integer(from))
        return to >= SCALAR_FLOAT16 && to_width >= from_width;
    if (is_microscaling(to) || from == SCALAR_FLOAT_UE8M0)
        return false;
    return is_float(from) && is_float(to) && to_width >= 2 * from_width;
}

/* Whether the rules of GL_NV_gpu_shader5, 4.1.10 and 6.1, apply: implicit conversions go only to types of at least 32
 * bits. The later extensions for explicit types override them. */
static bool converts_to_whole_words(const Sema *sema, Range range)
{
    return is_requested(sema->context, FEATURE_conversions_to_whole_words, range.begin) &&
           !has_feature(sema, FEATURE_explicit_types, range) && !has_feature(sema, FEATURE_int16_literals, range);
}

/* GL_AMD_gpu_shader_int16, 4.1.10 and 6.1: a uint16_t converts to no signed type, and there are no promotions. */
static bool has_amd_conversions(const Sema *sema, Range range)
{
    return has_feature(sema, FEATURE_int16_literals, range) && !has_feature(sema, FEATURE_explicit_types, range);
}

bool scalar_converts(const Sema *sema, Scalar from, Scalar to, Range range)
{
    if (from == to || !is_widening(from, to))
        return from == to;
    bool gains_sign = scalar_category(from) == CATEGORY_UNSIGNED && scalar_category(to) == CATEGORY_SIGNED;
    if (((gains_sign || scalar_width(to) < 32) && converts_to_whole_words(sema, range)) ||
        (gains_sign && !has_feature(sema, FEATURE_unsigned_to_signed, range)) ||
        (gains_sign && from == SCALAR_UINT16 && has_amd_conversions(sema, range)))
        return false;
    return is_requested(sema->context,
                        from == SCALAR_INT && to == SCALAR_UINT && !is_es(sema->context) ? FEATURE_int_to_uint
                                                                                         : FEATURE_implicit_conversions,
                        range.begin) &&
           (has_feature(sema, FEATURE_explicit_types, range) || has_arithmetic(sema, vector_type(from, 1), range));
}

bool type_converts(const Sema *sema, const Type *from, const Type *to, Range range)
{
    if (is_same_type(from, to))
        return true;
    return have_same_shape(from, to) && scalar_converts(sema, from->scalar, to->scalar, range);
}

static bool is_promotion(const Sema *sema, const Expression *value, Scalar to)
{
    Scalar from = value->type->scalar;
    if (is_integer(from))
        return to == SCALAR_INT && scalar_width(from) < 32 && !has_amd_conversions(sema, value->range);
    return to == (from == SCALAR_FLOAT ? SCALAR_DOUBLE : SCALAR_FLOAT);
}

bool is_better_conversion(const Sema *sema, const Expression *value, const Type *a, const Type *b)
{
    const Type *from = value->type;
    if (a == b || b == from || !have_same_shape(from, a))
        return false;
    Category category = scalar_category(from->scalar);
    if (scalar_category(a->scalar) == category && converts_to_whole_words(sema, value->range))
        return scalar_category(b->scalar) != category || scalar_width(a->scalar) < scalar_width(b->scalar);
    if (a == from || is_promotion(sema, value, a->scalar))
        return true;
    /* glslc has fewer 64-bit overloads, so those must not make a call of a 32-bit one ambiguous. */
    if (from->scalar == SCALAR_UINT16 && has_amd_conversions(sema, value->range) && b->scalar == SCALAR_UINT64)
        return a->scalar == SCALAR_UINT;
    return !is_promotion(sema, value, b->scalar) && a->scalar == SCALAR_FLOAT && b->scalar == SCALAR_DOUBLE;
}

const Type *common_scalar_type(const Sema *sema, const Type *a, const Type *b, Range range)
{
    if (scalar_converts(sema, a->scalar, b->scalar, range))
        return component_type(b);
    if (scalar_converts(sema, b->scalar, a->scalar, range))
        return component_type(a);
    static const Scalar wider[] = {SCALAR_INT, SCALAR_UINT, SCALAR_UINT64, SCALAR_FLOAT, SCALAR_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(wider) && converts_to_whole_words(sema, range); i++)
        if (scalar_converts(sema, a->scalar, wider[i], range) && scalar_converts(sema, b->scalar, wider[i], range))
            return vector_type(wider[i], 1);
    return NULL;
}

/* Caches recent conversions by the constant's address. Equal literals share a Constant, and the same few recur. */
static const Constant *convert_constant(Sema *sema, const Constant *constant, const Type *type)
{
    if (type->kind != TYPE_SCALAR)
        return fold_conversion(sema->arena, type, constant);
    size_t entry = (constant->bits[0] + type->scalar) % COUNT_OF(sema->recent_conversions);
    if (sema->recent_conversions[entry].from != constant || sema->recent_conversions[entry].to->type != type) {
        sema->recent_conversions[entry].to = fold_conversion(sema->arena, type, constant);
        sema->recent_conversions[entry].from = constant;
    }
    return sema->recent_conversions[entry].to;
}

Expression *convert_to_scalar(Sema *sema, Expression *value, Scalar scalar)
{
    Scalar from = value->type->scalar;
    if (from == scalar)
        return value;
    if (from == SCALAR_FLOAT && scalar == SCALAR_DOUBLE && value->constness == CONSTNESS_CONSTANT)
        return literal_expression(sema->arena, fold_as_double(sema->types, value), value->range);
    Expression *converted = NEW_EXPRESSION(EXPRESSION_CONVERT, with_scalar(value->type, scalar), value->range, value);
    const Constant *folded = value->constant ? convert_constant(sema, value->constant, converted->type) : NULL;
    return settle_constness(converted, folded, is_float(from) == is_float(scalar) && value->type->kind <= TYPE_VECTOR);
}

Expression *convert_implicitly(Sema *sema, Expression *value, const Type *type, const char *action)
{
    const Type *from = value->type;
    if (is_error(value) || type->kind == TYPE_ERROR)
        return silent_error(sema, value->range);
    if (type_converts(sema, from, type, value->range))
        return have_same_shape(from, type) ? convert_to_scalar(sema, value, type->scalar) : value;
    bool is_namesake = from->kind == TYPE_STRUCT && strcmp(TYPE_NAME(from), TYPE_NAME(type)) == 0;
    report_error(sema->context, value->range, "cannot %s '%s' as %s'%s'", action, TYPE_NAME(from),
                 is_namesake ? "the other struct named " : "", TYPE_NAME(type));
    if (is_numeric(from) && is_numeric(type) && (from->scalar_count >= type->scalar_count || from->kind == TYPE_SCALAR))
        report_label(sema->context, "convert it with '%s(...)'", TYPE_NAME(type));
    else if (from->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR)
        report_label(sema->context, "give the rest, as in '%s'", widened_example(sema, from, type->rows));
    return silent_error(sema, value->range);
}
