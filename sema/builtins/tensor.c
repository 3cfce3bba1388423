/* The tensor layouts and views of GL_NV_cooperative_matrix2. A type is made from what its angle brackets hold, or from
 * the arguments of the function that creates one. Both may leave out all but the number of dimensions. */
#include "sema/builtins/cooperative_matrix.h"
#include "sema/expressions/expression.h"

enum { MOST_DIMENSIONS = 5, FIRST_PERMUTATION_ARGUMENT = 2 };

bool is_any_tensor_layout(const Type *type)
{
    return is_instance_of(type, "tensorLayoutNV");
}

bool is_any_tensor_view(const Type *type)
{
    return is_instance_of(type, "tensorViewNV");
}

bool is_any_tensor_element(const Type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_REFERENCE;
}

static Expression *argument_or(Sema *sema, Arguments given, uint32_t index, Scalar scalar, uint32_t fallback)
{
    return index < given.count ? given.items[index]
                               : literal_expression(sema, scalar_constant(sema->arena, scalar, fallback), NO_RANGE);
}

static bool read_view_arguments(Sema *sema, Arguments given, uint32_t dimensions, TypeArgument *arguments, Range range)
{
    const Expression *flag = arguments[1].value = argument_or(sema, given, 1, SCALAR_BOOL, false);
    if (!flag->constness || flag->type != SCALAR_TYPE(BOOL)) {
        report_error(sema->context, flag->range, "whether a view has dimensions must be a constant 'bool'");
        return false;
    }
    for (uint32_t i = 0, seen = 0; i < dimensions; i++) {
        const Expression *axis = arguments[FIRST_PERMUTATION_ARGUMENT + i].value =
            generic_integer(sema, argument_or(sema, given, FIRST_PERMUTATION_ARGUMENT + i, SCALAR_UINT, i),
                            "dimension in a permutation", 0, dimensions - 1);
        if (!axis)
            return false;
        uint32_t bit = axis->constness == CONSTNESS_CONSTANT ? 1u << axis->constant->bits[0] : 0;
        if (seen & bit) {
            report_error(sema->context, range, "this view's permutation names the dimension %d twice",
                         __builtin_ctz(bit));
            return false;
        }
        seen |= bit;
    }
    return true;
}

static bool read_layout_arguments(Sema *sema, Arguments given, TypeArgument *arguments)
{
    arguments[1].value = generic_integer(sema, argument_or(sema, given, 1, SCALAR_UINT, SpvTensorClampModeUndefined),
                                         "clamp mode", 0, SpvTensorClampModeRepeatMirrored);
    return arguments[1].value;
}

static const Type *tensor_type(Sema *sema, const Type *generic, Arguments given, Range range)
{
    TypeArgument arguments[FIRST_PERMUTATION_ARGUMENT + MOST_DIMENSIONS] = {0};
    arguments[0].value = generic_integer(sema, given.items[0], "number of dimensions", 1, MOST_DIMENSIONS);
    if (!arguments[0].value)
        return ERROR_TYPE;
    Type pattern = *generic;
    pattern.contains = CONTAINS_GENERIC;
    pattern.scalar_count = 1;
    pattern.arguments = arguments;
    uint32_t dimensions = tensor_dimensions(&pattern);
    if (dimensions < 1 || dimensions > MOST_DIMENSIONS)
        return expression_error(sema, given.items[0]->range, "the default number of dimensions must be from 1 to %d",
                                MOST_DIMENSIONS)
            ->type;
    bool is_view = is_any_tensor_view(generic);
    pattern.length = FIRST_PERMUTATION_ARGUMENT + (is_view ? dimensions : 0);
    if (given.count > pattern.length)
        return expression_error(sema, given.items[pattern.length]->range, "this '%s' takes at most %u arguments",
                                definition_text + generic->name, pattern.length)
            ->type;
    bool is_valid = is_view ? read_view_arguments(sema, given, dimensions, arguments, range)
                            : read_layout_arguments(sema, given, arguments);
    return is_valid ? intern_generic_type(sema->types, &pattern) : ERROR_TYPE;
}

const Type *instantiate_tensor(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    Arguments given = analyze_arguments(sema, syntax->call.arguments, false);
    return given.has_error ? ERROR_TYPE : tensor_type(sema, generic, given, syntax->range);
}

/* The row's result is the generic type itself, which this completes. */
void verify_tensor_creation(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    call->type = tensor_type(sema, call->type, (Arguments){call->operands, call->operand_count, false}, call->range);
}

/* per_dimension(tensor, count) */
void verify_per_dimension(Sema *sema, Expression *call, const CheckRow *check)
{
    const Type *tensor = call->operands[check->parameter]->type;
    uint32_t wanted = tensor_dimensions(tensor) * (uint32_t)check->numbers[0];
    if (call->operand_count - 1 != wanted)
        report_error(sema->context, call->range, "'%s' needs %u value%s after a '%s', but is given %u",
                     builtin_name(call), wanted, wanted == 1 ? "" : "s", TYPE_NAME(tensor), call->operand_count - 1);
}
