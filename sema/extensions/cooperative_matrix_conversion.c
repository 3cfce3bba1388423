/* GL_QCOM_cooperative_matrix_conversion: each invocation holds one line of a matrix in an array. A line is a column of
 * a matrix B, and a row of any other. What depends on specialization is left to the pipeline. */
#include "sema/analyzer/rules.h"
#include "sema/extensions/cooperative_matrix.h"
#include "sema/program/builtin.h"

enum {
    WORD_SCALARS = 1u << SCALAR_INT | 1u << SCALAR_UINT | 1u << SCALAR_FLOAT | 1u << SCALAR_FLOAT16,
    FACTOR_SCALARS = 1u << SCALAR_INT8 | 1u << SCALAR_UINT8 | 1u << SCALAR_FLOAT | 1u << SCALAR_FLOAT16,
    FACTOR_LINE_BITS = 256,
};

bool is_any_number_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->length && type->element->kind == TYPE_SCALAR;
}

bool is_any_word_array(const Type *type)
{
    return is_any_number_array(type) && type->contains & WORD_SCALARS;
}

static uint64_t bit_count(const Type *array)
{
    return (uint64_t)array->length * scalar_width(array->element->scalar);
}

void verify_equal_array_sizes(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *from = call->operands[0]->type, *to = call->operands[1]->type;
    if (!from->specialized_length && !to->specialized_length && bit_count(from) != bit_count(to))
        report_error(sema->context, call->range, "'%s' needs arrays of as many bytes, but is given '%s' and '%s'",
                     builtin_name(call), TYPE_NAME(from), TYPE_NAME(to));
}

void verify_sub_array(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *from = call->operands[0]->type, *to = call->operands[2]->type;
    const Expression *start = call->operands[1];
    int64_t first = start->constness == CONSTNESS_CONSTANT ? constant_integer(start->constant, 0) : 0;
    if (from->element != to->element)
        report_error(sema->context, call->range, "'%s' needs arrays of one element type, but is given '%s' and '%s'",
                     builtin_name(call), TYPE_NAME(from), TYPE_NAME(to));
    else if (first < 0 || (!from->specialized_length && !to->specialized_length && first + to->length > from->length))
        report_pedantic(sema->context, start->range, "'%s' does not have %u elements from the index %lld on",
                        TYPE_NAME(from), to->length, (long long)first);
}

/* For a matrix A or B: the array is sized as the line is, unless it packs the line into words. */
static void check_specialized_line(Sema *sema, const Type *matrix, const Expression *length, const Expression *array)
{
    const Type *type = array->type;
    bool is_packed = type->element->scalar == SCALAR_UINT && bit_count(type) == FACTOR_LINE_BITS;
    if (!is_packed && type != array_type(sema->types, type->element, type->length, length, array->range))
        report_error(sema->context, array->range,
                     "size this array by the specialization constant of '%s', or use a 'uint[8]'", TYPE_NAME(matrix));
}

static void check_line_length(Sema *sema, const Type *matrix, const Expression *array)
{
    bool is_factor = matrix_use(matrix) != SpvCooperativeMatrixUseMatrixAccumulatorKHR;
    bool is_column = matrix_use(matrix) == SpvCooperativeMatrixUseMatrixBKHR;
    const Expression *length = matrix->arguments[is_column ? MATRIX_ROWS : MATRIX_COLUMNS].value;
    if (length->constness != CONSTNESS_CONSTANT) {
        if (is_factor)
            check_specialized_line(sema, matrix, length, array);
        return;
    }
    uint64_t bits = length->constant->bits[0] * scalar_width(matrix->scalar);
    if (is_factor && bits != FACTOR_LINE_BITS)
        report_error(sema->context, array->range, "'%s' must have %u %s to be converted", TYPE_NAME(matrix),
                     FACTOR_LINE_BITS / scalar_width(matrix->scalar), is_column ? "rows" : "columns");
    else if ((is_factor || !array->type->specialized_length) && bit_count(array->type) != bits)
        report_error(sema->context, array->range, "a %s of '%s' needs an array of %llu bytes, not '%s'",
                     is_column ? "column" : "row", TYPE_NAME(matrix), (unsigned long long)bits / 8,
                     TYPE_NAME(array->type));
}

/* matrix_line(matrix). The other argument is the array. */
void verify_matrix_line(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter], *array = call->operands[!check->parameter];
    const Type *matrix = argument->type;
    const Expression *scope = matrix->arguments[MATRIX_SCOPE].value;
    bool is_factor = matrix_use(matrix) != SpvCooperativeMatrixUseMatrixAccumulatorKHR;
    Scalar element = array->type->element->scalar;
    if (!check_matrix_use(sema, call, check->parameter, matrix_use(matrix))) /* any, unless it is specialized */
        return;
    if (scope->constness == CONSTNESS_CONSTANT && scope->constant->bits[0] != SpvScopeSubgroup)
        report_error(sema->context, argument->range, "'%s' needs a matrix of the scope 'gl_ScopeSubgroup'",
                     builtin_name(call));
    else if (!(matrix->contains & (is_factor ? FACTOR_SCALARS : WORD_SCALARS)))
        report_error(sema->context, argument->range,
                     "'%s' needs this matrix to hold 'float', 'float16_t' or %s-bit integers", builtin_name(call),
                     is_factor ? "8" : "32");
    else if (element != matrix->scalar && element != SCALAR_UINT)
        report_error(sema->context, array->range, "this array must hold '%s' as the matrix does, or 'uint'",
                     TYPE_NAME(component_type(matrix)));
    else
        check_line_length(sema, matrix, array);
}
