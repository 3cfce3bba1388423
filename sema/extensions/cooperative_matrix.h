/* GL_KHR_cooperative_matrix: the type 'coopmat', and the rules on the shapes that its functions take. */
#ifndef SEMA_EXTENSIONS_COOPERATIVE_MATRIX_H
#define SEMA_EXTENSIONS_COOPERATIVE_MATRIX_H

#include "sema/analyzer/nodes.h"

/* The arguments of 'coopmat', in the order of both GLSL and SPIR-V. */
typedef enum {
    MATRIX_COMPONENT,
    MATRIX_SCOPE,
    MATRIX_ROWS,
    MATRIX_COLUMNS,
    MATRIX_USE,
    MATRIX_ARGUMENT_COUNT
} MatrixArgument;

/* For a specialization constant, its default value. */
static inline SpvCooperativeMatrixUse matrix_use(const Type *matrix)
{
    return (SpvCooperativeMatrixUse)matrix->arguments[MATRIX_USE].value->constant->bits[0];
}

/* One argument of a matrix type. */
typedef struct {
    const Type *matrix;
    MatrixArgument argument;
} MatrixFact;

/* Reads `values` into the arguments of a type after its first. Returns false after an error. */
bool read_matrix_arguments(Sema *sema, Arguments values, TypeArgument *arguments, Range range);
Type matrix_pattern(const Type *generic, const TypeArgument *arguments, uint32_t count);

/* Members of TypeRules that the NV matrices share. */
Expression *construct_matrix(Sema *sema, const Type *type, Arguments arguments, Range range);
bool check_matrix_shapes(Sema *sema, const Type *from, const Type *to, Range range);
const Type *type_matrix_operator(Sema *sema, Operands *operands);

bool check_matrix_ratio(Sema *sema, Range range, MatrixFact a, MatrixFact b, uint32_t ratio);
bool check_matrices_agree(Sema *sema, Range range, const Type *a, const Type *b, MatrixArgument argument);
bool check_matrix_use(Sema *sema, const Expression *call, uint32_t index, SpvCooperativeMatrixUse use);

#endif
