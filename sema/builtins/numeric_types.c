/* The types that the signatures of functions on numbers derive from their arguments. */
#include "sema/program/builtin.h"

const Type *derive_scalar(TypeTable *types, const Type *first, const Type *second)
{
    (void)types, (void)second;
    return component_type(first);
}

const Type *derive_transposed(TypeTable *types, const Type *first, const Type *second)
{
    (void)types, (void)second;
    return numeric_type(first->scalar, first->rows, first->columns);
}

/* The matrix that outerProduct gives for a column vector and a row vector. */
const Type *derive_outer(TypeTable *types, const Type *first, const Type *second)
{
    (void)types;
    bool are_columns = is_numeric(first) && is_numeric(second);
    return are_columns && first->scalar == second->scalar ? numeric_type(first->scalar, second->rows, first->rows)
                                                          : NULL;
}

static const Type *with_signedness(const Type *type, Category category)
{
    return with_scalar(type, integer_scalar(scalar_width(type->scalar), category));
}

const Type *derive_signed(TypeTable *types, const Type *first, const Type *second)
{
    (void)types, (void)second;
    return with_signedness(first, CATEGORY_SIGNED);
}

const Type *derive_unsigned(TypeTable *types, const Type *first, const Type *second)
{
    (void)types, (void)second;
    return with_signedness(first, CATEGORY_UNSIGNED);
}

/* GL_EXT_integer_dot_product: a scalar of the same signedness and at least 32 bits. */
const Type *derive_accumulator(TypeTable *types, const Type *first, const Type *second)
{
    (void)types, (void)second;
    return vector_type(integer_scalar(scalar_width(first->scalar) == 64 ? 64 : 32, scalar_category(first->scalar)), 1);
}
