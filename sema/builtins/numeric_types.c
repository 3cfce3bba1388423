/* The types that the signatures of functions on numbers derive from their arguments. */
#include "sema/builtins/builtin.h"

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

/* The product of a column and a row. */
const Type *derive_outer(TypeTable *types, const Type *first, const Type *second)
{
    (void)types;
    return first->scalar == second->scalar ? numeric_type(first->scalar, second->rows, first->rows) : NULL;
}
