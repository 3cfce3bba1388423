/* spirv_type(...): a type that is known only by the instruction that declares it. */
#include "sema/builtins/builtin.h"
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"
#include "sema/intrinsics/intrinsic.h"

/* A parameter is a type, a literal, or after 'spirv_id' a constant. */
static bool read_type_argument(Sema *sema, const AstExpression *syntax, TypeArgument *argument)
{
    if (is_type_syntax(syntax)) {
        argument->type = analyze_type(sema, syntax);
        return argument->type->kind != TYPE_ERROR;
    }
    argument->is_literal = syntax->kind != AST_QUALIFIED || syntax->word.keyword->payload != QUALIFIER_spirv_id;
    argument->value = analyze_value(sema, argument->is_literal ? syntax : syntax->call.arguments);
    if (argument->is_literal)
        return check_spirv_literal(sema, argument->value);
    if (!argument->value->constness && !is_error(argument->value))
        report_error(sema->context, argument->value->range, "'spirv_id' must be followed by a constant expression");
    return argument->value->constness;
}

/* A handle that GLSL has a name for is that type, with its rules. */
static const Type *find_handle_type(uint32_t opcode)
{
    for (const Type *type = builtin_types; type < builtin_types + builtin_type_count; type++)
        if (type->kind == TYPE_OPAQUE && type->opcode == opcode && !is_atomic_counter(type))
            return type;
    return NULL;
}

const Type *instantiate_spirv_type(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    SpirvQualifiers intrinsic = {.range = syntax->word.range};
    const AstExpression *parameter;
    if (!read_spirv_arguments(sema, syntax->call.arguments, true, &intrinsic, &parameter))
        return ERROR_TYPE;
    if (intrinsic.set)
        return expression_error(sema, syntax->range, "SPIR-V does not let an extended instruction declare a type")
            ->type;
    const Type *handle = parameter ? NULL : find_handle_type(intrinsic.number);
    if (handle)
        return handle;

    VECTOR(TypeArgument) arguments = {0};
    for (; parameter; parameter = parameter->next) {
        TypeArgument argument = {0};
        if (!read_type_argument(sema, parameter, &argument))
            return ERROR_TYPE;
        PUSH(sema->arena, &arguments, argument);
    }
    Type pattern = *generic;
    pattern.opcode = (uint16_t)intrinsic.number;
    pattern.contains = 0;
    pattern.arguments = arguments.items;
    pattern.length = arguments.count;
    return intern_generic_type(sema->types, &pattern);
}
