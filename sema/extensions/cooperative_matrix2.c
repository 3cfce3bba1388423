/* GL_NV_cooperative_matrix2: tensor layouts and views, the shader's own functions as arguments, and matrices made from
 * accumulators. GL_EXT_cooperative_matrix_maintenance1 shares the last two. A tensor type comes from what its angle
 * brackets hold, or from the arguments of the function that creates one. Both may leave out all but the number of
 * dimensions. */
#include "sema/analyzer/rules.h"
#include "sema/declarations/type_syntax.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/expression.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"
#include "sema/extensions/cooperative_matrix.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"

enum { MOST_DIMENSIONS = 5, FIRST_PERMUTATION_ARGUMENT = 2 };

/* Of a tensor layout or view; the default, if it is specialized. */
static inline uint32_t tensor_dimensions(const Type *tensor)
{
    return (uint32_t)tensor->arguments[0].value->constant->bits[0];
}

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
    return (type->kind >= TYPE_SCALAR && type->kind <= TYPE_REFERENCE) || has_numeric_rules(type);
}

static Expression *argument_or(Sema *sema, Arguments given, uint32_t index, Scalar scalar, uint32_t fallback)
{
    return index < given.count
               ? given.items[index]
               : literal_expression(sema->arena, scalar_constant(sema->arena, scalar, fallback), NO_RANGE);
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
            report_error(sema->context, range, "this view's permutation names the dimension %d twice", lowest_bit(bit));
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

static const Type *make_tensor_type(Sema *sema, const Type *generic, Arguments given, Range range)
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

static const Type *instantiate_tensor(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    Arguments given = analyze_arguments(sema, syntax->call.arguments, false);
    return given.has_error ? ERROR_TYPE : make_tensor_type(sema, generic, given, syntax->range);
}

const TypeRules tensor_type = {instantiate_tensor};

/* The row's result is the generic type itself, which this completes. */
void verify_tensor_creation(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    call->type =
        make_tensor_type(sema, call->type, (Arguments){call->operands, call->operand_count, false}, call->range);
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

/* Every parameter is 'const in'. A NULL one is any buffer reference. */
typedef struct {
    const Type *result;
    const Type *const *parameters;
    uint32_t count;
} Signature;

static bool has_signature(const Function *function, Signature signature)
{
    if (function->result != signature.result || function->parameter_count != signature.count)
        return false;
    for (uint32_t i = 0; i < signature.count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Type *wanted = signature.parameters[i];
        if (!HAS_QUALIFIER(&parameter->qualifiers, const) ||
            !(wanted ? is_same_type(parameter->type, wanted) : parameter->type->kind == TYPE_REFERENCE))
            return false;
    }
    return true;
}

/* Makes the argument name the overload that has the signature, and notes that it is called. */
static void bind_callback(Sema *sema, const Expression *call, const CheckRow *check, Signature signature)
{
    Expression *argument = call->operands[check->parameter];
    const char *name = argument->function->name->text;
    for (Function *function = argument->function; function; function = function->next_overload) {
        if (!has_signature(function, signature))
            continue;
        argument->function = function;
        note_call(sema, function, argument->range);
        return;
    }
    Text parameters = {0};
    for (uint32_t i = 0; i < signature.count; i++)
        text_format(sema->arena, &parameters, "%sconst in %s", i ? ", " : "",
                    signature.parameters[i] ? TYPE_NAME(signature.parameters[i]) : "BUFFER_REFERENCE");
    report_error(sema->context, argument->range, "'%s' has the wrong signature for this call of '%s'", name,
                 builtin_name(call));
    report_note(sema->context, argument->function->range, "declare it as '%s %s(%s)'", TYPE_NAME(signature.result),
                name, parameters.items);
}

/* GL_NV_cooperative_matrix_decode_vector: the vector of 2, 4 or 8 components that an overload returns, or else one that
 * it could. */
static const Type *decoded_vector(const Function *function, Signature signature)
{
    Scalar scalar = signature.result->scalar;
    for (; function; function = function->next_overload) {
        const Type *result = signature.result = function->result;
        bool is_vector = result->kind == TYPE_VECTOR || (has_numeric_rules(result) && result->is_counted);
        uint32_t length = result->scalar_count;
        if (is_vector && result->scalar == scalar && (length == 2 || length == 4 || length == 8) &&
            has_signature(function, signature))
            return result;
    }
    return vector_type(scalar, 4);
}

void verify_decoder(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *array = call->operands[find_argument(call, ARGUMENT_buf)];
    const Type *tensor = call->operands[find_argument(call, ARGUMENT_tensor)]->type;
    const Type *coordinates = array_type(sema->types, SCALAR_TYPE(UINT), tensor_dimensions(tensor), NULL, call->range);
    Signature signature = {component_type(call->operands[0]->type), (const Type *[]){NULL, coordinates, coordinates},
                           3};
    if (builtin_parameter(call, check->parameter)->argument == ARGUMENT_decodeVectorFunc)
        signature.result = decoded_vector(call->operands[check->parameter]->function, signature);
    if (access_storage_class(array) == SpvStorageClassWorkgroup)
        report_error(sema->context, array->range,
                     "a decode function can read only from a buffer, not from shared memory");
    else
        bind_callback(sema, call, check, signature);
}

void verify_combiner(Sema *sema, Expression *call, const CheckRow *check)
{
    const Type *component = component_type(call->operands[0]->type);
    bind_callback(sema, call, check, (Signature){component, (const Type *[]){component, component}, 2});
}

/* The function gets a row, a column and an element, then each further argument; of a matrix, again an element. */
void verify_element_function(Sema *sema, Expression *call, const CheckRow *check)
{
    const Type *matrix = call->operands[0]->type;
    const Type **parameters = arena_reserve(sema->arena, call->operand_count * sizeof(const Type *));
    parameters[0] = parameters[1] = SCALAR_TYPE(UINT);
    parameters[2] = component_type(matrix);
    for (uint32_t i = 3; i < call->operand_count; i++) {
        const Expression *argument = call->operands[i];
        if (!check_readable(sema, argument) || !check_copyable(sema, argument->type, argument->range, "pass"))
            return;
        if (is_any_cooperative_matrix(argument->type) && argument->type != matrix) {
            report_error(sema->context, argument->range, "this matrix must be a '%s' like the first, but is a '%s'",
                         TYPE_NAME(matrix), TYPE_NAME(argument->type));
            return;
        }
        parameters[i] = argument->type == matrix ? component_type(matrix) : argument->type;
    }
    bind_callback(sema, call, check, (Signature){component_type(matrix), parameters, call->operand_count});
}

/* The first two arguments are a result and the accumulator that it is made from. */
static bool check_derived_matrix(Sema *sema, const Expression *call, SpvCooperativeMatrixUse use)
{
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    return check_matrix_use(sema, call, 0, use) &&
           check_matrix_use(sema, call, 1, SpvCooperativeMatrixUseMatrixAccumulatorKHR) &&
           check_matrices_agree(sema, call->range, result, source, MATRIX_SCOPE);
}

/* matrix_transposition(result, whether that may have the use A) */
void verify_matrix_transposition(Sema *sema, Expression *call, const CheckRow *check)
{
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    bool is_left_factor = check->numbers[0] && matrix_use(result) == SpvCooperativeMatrixUseMatrixAKHR;
    if (check_derived_matrix(sema, call, is_left_factor ? matrix_use(result) : SpvCooperativeMatrixUseMatrixBKHR) &&
        check_explicit_conversion(sema, component_type(source), component_type(result), call->range) &&
        check_matrix_ratio(sema, call->range, (MatrixFact){result, MATRIX_ROWS}, (MatrixFact){source, MATRIX_COLUMNS},
                           1))
        check_matrix_ratio(sema, call->range, (MatrixFact){result, MATRIX_COLUMNS}, (MatrixFact){source, MATRIX_ROWS},
                           1);
}

void verify_matrix_reduction(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    uint64_t mask = call->operands[2]->constant->bits[0];
    if (!check_derived_matrix(sema, call, SpvCooperativeMatrixUseMatrixAccumulatorKHR) ||
        !check_matrices_agree(sema, call->range, result, source, MATRIX_COMPONENT))
        return;
    if (mask == SpvCooperativeMatrixReduceRowMask || mask == SpvCooperativeMatrixReduceColumnMask)
        check_matrices_agree(sema, call->range, result, source,
                             mask == SpvCooperativeMatrixReduceRowMask ? MATRIX_ROWS : MATRIX_COLUMNS);
    else if (mask == SpvCooperativeMatrixReduce2x2Mask &&
             check_matrix_ratio(sema, call->range, (MatrixFact){result, MATRIX_ROWS}, (MatrixFact){source, MATRIX_ROWS},
                                2))
        check_matrix_ratio(sema, call->range, (MatrixFact){result, MATRIX_COLUMNS},
                           (MatrixFact){source, MATRIX_COLUMNS}, 2);
}
