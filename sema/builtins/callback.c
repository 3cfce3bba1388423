/* The shader's own functions as arguments of those of GL_NV_cooperative_matrix2. */
#include "sema/builtins/cooperative_matrix.h"
#include "sema/expressions/expression.h"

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
        if (sema->function)
            PUSH(sema->arena, &sema->function->callees, (Callee){function, argument->range});
        else
            PUSH(sema->arena, &sema->global_callees, (Callee){function, argument->range});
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

void verify_decoder(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *array = call->operands[find_argument(call, "buf")];
    const Type *tensor = call->operands[find_argument(call, "tensor")]->type;
    const Type *coordinates = array_type(sema->types, SCALAR_TYPE(UINT), tensor_dimensions(tensor), NULL, call->range);
    if (access_storage_class(array) == SpvStorageClassWorkgroup)
        report_error(sema->context, array->range,
                     "a decode function can read only from a buffer, not from shared memory");
    else
        bind_callback(
            sema, call, check,
            (Signature){component_type(call->operands[0]->type), (const Type *[]){NULL, coordinates, coordinates}, 3});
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
        if (argument->type->kind == TYPE_COOPERATIVE_MATRIX && argument->type != matrix) {
            report_error(sema->context, argument->range, "this matrix must be a '%s' like the first, but is a '%s'",
                         TYPE_NAME(matrix), TYPE_NAME(argument->type));
            return;
        }
        parameters[i] = argument->type == matrix ? component_type(matrix) : argument->type;
    }
    bind_callback(sema, call, check, (Signature){component_type(matrix), parameters, call->operand_count});
}
