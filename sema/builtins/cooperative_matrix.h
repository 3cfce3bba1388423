/* The generic types of GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix2. */
#ifndef SEMA_BUILTINS_COOPERATIVE_MATRIX_H
#define SEMA_BUILTINS_COOPERATIVE_MATRIX_H

#include "sema/builtins/builtin.h"

/* The arguments of 'coopmat', in the order of both GLSL and SPIR-V. */
typedef enum {
    MATRIX_COMPONENT,
    MATRIX_SCOPE,
    MATRIX_ROWS,
    MATRIX_COLUMNS,
    MATRIX_USE,
    MATRIX_ARGUMENT_COUNT
} MatrixArgument;

/* The opcode does not tell, because 'spirv_type' can make a type with any. */
static inline bool is_instance_of(const Type *type, const char *generic)
{
    return type->instantiator && strcmp(definition_text + type->name, generic) == 0;
}

static inline SpvCooperativeMatrixUse matrix_use(const Type *matrix)
{
    return (SpvCooperativeMatrixUse)matrix->arguments[MATRIX_USE].value->constant->bits[0];
}

/* The matrix type with the same scope, size and use. */
const Type *with_matrix_component(TypeTable *types, const Type *matrix, Scalar scalar);

/* Reports a constructor's argument whose components cannot become those of `to`: a cooperative matrix of another
 * shape, or a bool where the other side is one of the floats without operators. */
bool check_explicit_conversion(Sema *sema, const Type *from, const Type *to, Range range);

/* An integer argument of a generic type, in the one form that makes equal types the same; NULL after an error. */
const Expression *generic_integer(Sema *sema, Expression *value, const char *what, int64_t least, int64_t most);

/* Of a tensor layout or view; the default, if it is specialized. */
static inline uint32_t tensor_dimensions(const Type *tensor)
{
    return (uint32_t)tensor->arguments[0].value->constant->bits[0];
}

#endif
