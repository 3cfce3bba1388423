/* GL_NV_cooperative_vector. Its vectors are made and indexed as long ones are, but they never convert implicitly, have
 * few functions, and are loaded and stored only by those. */
#include "sema/analyzer/rules.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/extensions/long_vector.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/operation.h"
#include "sema/qualifiers/memory.h"

bool is_any_cooperative_vector(const Type *type)
{
    return is_vector_container(type) && !has_numeric_rules(type);
}

bool is_any_cooperative_floats(const Type *type)
{
    return is_any_cooperative_vector(type) && (type->scalar == SCALAR_FLOAT16 || type->scalar == SCALAR_FLOAT);
}

bool is_any_cooperative_numbers(const Type *type)
{
    return is_any_cooperative_vector(type) && (is_integer(type->scalar) || type->scalar >= SCALAR_FLOAT16);
}

bool is_any_vector_storage(const Type *type)
{
    return (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && type->scalar != SCALAR_BOOL;
}

static const Type *instantiate_vector(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    const Type *type = instantiate_vector_container(sema, generic, syntax);
    if (type->kind != TYPE_ERROR && type->scalar == SCALAR_BOOL)
        return expression_error(sema, syntax->range, "a 'coopvecNV' cannot hold 'bool': use an integer type")->type;
    need_vulkan_memory_model(sema, syntax->range); /* SPV_NV_cooperative_vector requires it */
    return type;
}

/* GL_NV_cooperative_vector, 5.9: componentwise between equal types, and scaling by the component type. */
static const Type *type_operator(Sema *sema, Operands *operands)
{
    bool vector_first = operands->left->type->kind == TYPE_CONTAINER;
    Expression **other = vector_first ? &operands->right : &operands->left;
    const Type *vector = (vector_first ? operands->left : operands->right)->type;
    TokenKind operation = operands->operation;
    bool compares = operation >= TOKEN_LESS && operation <= TOKEN_LOGICAL_XOR;
    if (compares || !componentwise_opcode(operation, vector->scalar))
        return NULL;
    if ((*other)->type == vector)
        return vector;
    if (operation != TOKEN_STAR || !type_converts(sema, (*other)->type, component_type(vector), operands->range))
        return NULL;
    *other = convert_to_scalar(sema, *other, vector->scalar);
    return vector;
}

const TypeRules cooperative_vector_type = {.instantiate = instantiate_vector,
                                           .construct = construct_numeric,
                                           .type_binary = type_operator,
                                           .length = vector_container_length};

void verify_buffer_memory(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *array = call->operands[check->parameter];
    if (access_storage_class(array) == SpvStorageClassWorkgroup)
        report_pedantic(sema->context, array->range, "'%s' needs an array in a buffer, not in shared memory",
                        builtin_name(call));
}

void verify_same_components(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Expression *first = call->operands[0], *second = call->operands[1];
    if (first->type->scalar != second->type->scalar)
        report_error(sema->context, second->range,
                     "'%s' needs vectors of one component type, but is given '%s' and '%s'", builtin_name(call),
                     TYPE_NAME(first->type), TYPE_NAME(second->type));
}

/* A length that depends on specialization cannot be checked until the pipeline is made. */
static void check_length(Sema *sema, const Expression *call, const Expression *vector, uint32_t size_index)
{
    const Expression *size = call->operands[size_index];
    if (vector->type->is_counted && size->constness == CONSTNESS_CONSTANT &&
        size->constant->bits[0] != vector->type->scalar_count)
        report_error(sema->context, size->range, "the argument '%s' of '%s' must be %u, the length of '%s'",
                     parameter_name(call, size_index), builtin_name(call), vector->type->scalar_count,
                     TYPE_NAME(vector->type));
}

/* vector_product(M). The call begins with the result, the input and its interpretation, and K follows M. */
void verify_vector_product(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *result = call->operands[0], *interpretation = call->operands[2];
    Scalar scalar = result->type->scalar;
    if (scalar != SCALAR_FLOAT16 && scalar_width(scalar) != 32)
        report_error(sema->context, result->range, "the result of '%s' must hold 'float16_t', 'float', 'int' or 'uint'",
                     builtin_name(call));
    check_length(sema, call, result, check->parameter);
    uint64_t kind = interpretation->constant ? interpretation->constant->bits[0] : 0;
    if (interpretation->constness == CONSTNESS_CONSTANT && kind != SpvComponentTypeSignedInt8PackedNV &&
        kind != SpvComponentTypeUnsignedInt8PackedNV)
        check_length(sema, call, call->operands[1], check->parameter + 1u);
}
