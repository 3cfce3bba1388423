/* GL_NV_cooperative_matrix and GL_NV_integer_cooperative_matrix. Their matrices are those of GL_KHR_cooperative_matrix
 * without a use. The first letter of a type's name and its first argument, a width, say what its components are. */
#include "sema/analyzer/rules.h"
#include "sema/declarations/type_syntax.h"
#include "sema/expressions/expression.h"
#include "sema/extensions/cooperative_matrix.h"
#include "sema/program/builtin.h"

bool is_any_older_matrix(const Type *type)
{
    return type->kind == TYPE_CONTAINER && type->opcode == SpvOpTypeCooperativeMatrixNV;
}

bool is_any_older_float_matrix(const Type *type)
{
    return is_any_older_matrix(type) && is_float(type->scalar);
}

bool is_any_older_integer_matrix(const Type *type)
{
    return is_any_older_matrix(type) && is_integer(type->scalar);
}

/* SCALAR_COUNT after an error. */
static Scalar read_scalar(Sema *sema, const char *name, const Expression *width)
{
    static const Scalar floats[] = {SCALAR_FLOAT16, SCALAR_FLOAT, SCALAR_DOUBLE},
                        integers[] = {SCALAR_INT8, SCALAR_INT16, SCALAR_INT},
                        naturals[] = {SCALAR_UINT8, SCALAR_UINT16, SCALAR_UINT};
    const Scalar *choices = *name == 'f' ? floats : *name == 'i' ? integers : naturals;
    for (size_t i = 0; i < COUNT_OF(floats); i++)
        if (width->constness == CONSTNESS_CONSTANT && is_integer_scalar(width->type) &&
            width->constant->bits[0] == scalar_width(choices[i]))
            return choices[i];
    report_error(sema->context, width->range, "the first argument of '%s' must be the constant %u, %u or %u", name,
                 scalar_width(choices[0]), scalar_width(choices[1]), scalar_width(choices[2]));
    return SCALAR_COUNT;
}

static const Type *instantiate_matrix(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    const char *name = definition_text + generic->name;
    Arguments values = analyze_arguments(sema, syntax->call.arguments, false);
    if (values.has_error)
        return ERROR_TYPE;
    if (values.count != MATRIX_USE)
        return expression_error(sema, syntax->range, "'%s' takes four arguments: <bits, scope, rows, columns>", name)
            ->type;
    Scalar scalar = read_scalar(sema, name, values.items[0]);
    TypeArgument arguments[MATRIX_USE] = {0};
    if (scalar == SCALAR_COUNT ||
        !read_matrix_arguments(sema, (Arguments){values.items + 1, values.count - 1, false}, arguments, syntax->range))
        return ERROR_TYPE;
    Type pattern = matrix_pattern(generic, arguments, MATRIX_USE);
    return intern_container_type(sema->types, &pattern, scalar);
}

/* GL_NV_cooperative_matrix, 5.9: two matrices have no '*'. */
static const Type *type_operator(Sema *sema, Operands *operands)
{
    bool multiplies_matrices = operands->operation == TOKEN_STAR && operands->left->type == operands->right->type;
    return multiplies_matrices ? NULL : type_matrix_operator(sema, operands);
}

/* GL_NV_cooperative_matrix, 5.X: a constant expression, though only the driver knows its value. */
static Expression *specialize_length(Sema *sema, Expression *query)
{
    query->constness = CONSTNESS_SPECIALIZED;
    query->constant = scalar_constant(sema->arena, SCALAR_INT, 1);
    return query;
}

const TypeRules older_matrix_type = {instantiate_matrix, construct_matrix, check_matrix_shapes, type_operator,
                                     specialize_length};

void verify_older_components(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *result = call->type;
    for (uint32_t i = 0; i < 2; i++) {
        const Expression *factor = call->operands[i];
        if (scalar_category(factor->type->scalar) != scalar_category(result->scalar)) {
            report_error(sema->context, factor->range, "'%s' cannot mix '%s' and '%s': convert one with a constructor",
                         builtin_name(call), TYPE_NAME(factor->type), TYPE_NAME(result));
            return;
        }
    }
}
