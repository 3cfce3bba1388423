/* GL_ARM_tensors: a handle to an array of any number of dimensions, which is read and written as an image is. The
 * type's arguments are the scalar of its elements and its rank. */
#include "sema/analyzer/rules.h"
#include "sema/declarations/type_syntax.h"
#include "sema/program/builtin.h"

bool is_any_tensor_handle(const Type *type)
{
    return is_instance_of(type, "tensorARM");
}

bool is_any_tensor_data(const Type *type)
{
    return (type->kind == TYPE_ARRAY ? type->element : type)->kind == TYPE_SCALAR;
}

static const Type *instantiate_tensor(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    static const Availability features[SCALAR_COUNT] = {[SCALAR_BFLOAT16] = FEATURE_bfloat16_tensors,
                                                        [SCALAR_FLOAT_E5M2] = FEATURE_e5m2_tensors,
                                                        [SCALAR_FLOAT_E4M3] = FEATURE_e4m3_tensors};
    TypeArgument arguments[2] = {0};
    if (!read_scalar_and_count(sema, syntax, "rank", INT32_MAX, arguments))
        return ERROR_TYPE;
    const Type *element = arguments[0].type;
    if (is_microscaling(element->scalar))
        return expression_error(sema, syntax->range, "a tensor cannot hold '%s': hold its bits in a 'uint8_t'",
                                TYPE_NAME(element))
            ->type;
    if (!require_available(sema->context, features[element->scalar], syntax->range, "a tensor of '%s'",
                           TYPE_NAME(element)))
        return ERROR_TYPE;
    Type pattern = *generic;
    pattern.length = COUNT_OF(arguments);
    pattern.arguments = arguments;
    return intern_generic_type(sema->types, &pattern);
}

const TypeRules tensor_handle_type = {instantiate_tensor};

static const Type *element_of(const Expression *call)
{
    return call->operands[0]->type->arguments[0].type;
}

/* For a specialization constant, its default value. */
static uint32_t rank_of(const Expression *call)
{
    return (uint32_t)call->operands[0]->type->arguments[1].value->constant->bits[0];
}

void verify_tensor_access(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *tensor = call->operands[0]->type;
    const Expression *coordinates = call->operands[find_argument(call, ARGUMENT_coords)];
    const Expression *data = call->operands[find_argument(call, ARGUMENT_data)];
    if (coordinates->type->length != rank_of(call) || is_unsized(coordinates->type))
        report_error(sema->context, coordinates->range, "'%s' needs the coordinates as 'uint[%u]', but is given '%s'",
                     TYPE_NAME(tensor), rank_of(call), TYPE_NAME(coordinates->type));
    else if (without_arrays(data->type) != element_of(call) || is_unsized(data->type))
        report_error(sema->context, data->range, "the data of '%s' must be one '%s' or a sized array of them, not '%s'",
                     TYPE_NAME(tensor), TYPE_NAME(element_of(call)), TYPE_NAME(data->type));
}

static void check_fallback(Sema *sema, const Expression *call, uint32_t mask_index)
{
    const Expression *mask = call->operands[mask_index];
    const Expression *value = mask_index + 1 < call->operand_count ? call->operands[mask_index + 1] : NULL;
    if (builtin_parameter(call, 0)->modifiers & PARAMETER_WRITES)
        report_error(sema->context, mask->range, "'gl_TensorOperandsOutOfBoundsValueARM' is only for 'tensorReadARM'");
    else if (!value || !value->constness || value->type != element_of(call))
        report_error(sema->context, (value ? value : mask)->range,
                     "'gl_TensorOperandsOutOfBoundsValueARM' must be followed by a constant '%s'",
                     TYPE_NAME(element_of(call)));
}

void verify_tensor_operands(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *mask = call->operands[check->parameter];
    uint64_t bits = mask->constant->bits[0];
    bool has_fallback = bits & SpvTensorOperandsOutOfBoundsValueARMMask;
    uint32_t count = check->parameter + 1u + has_fallback;
    if (has_fallback)
        check_fallback(sema, call, check->parameter);
    if (bits > (SpvTensorOperandsNontemporalARMMask | SpvTensorOperandsOutOfBoundsValueARMMask))
        report_pedantic(sema->context, mask->range, "this mask has a bit that no 'gl_TensorOperands' constant has");
    else if (call->operand_count > count)
        report_pedantic(sema->context, call->operands[count]->range, "the mask of '%s' does not call for this argument",
                        builtin_name(call));
}

void verify_tensor_dimension(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *dimension = call->operands[check->parameter];
    if (dimension->constness == CONSTNESS_CONSTANT && dimension->constant->bits[0] >= rank_of(call))
        report_error(sema->context, dimension->range, "the dimension must be below %u, the rank of '%s'", rank_of(call),
                     TYPE_NAME(call->operands[0]->type));
}
