/* Functions that stand for one instruction, and parameters that are passed as pointers or literals. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"
#include "sema/intrinsics/intrinsic.h"

void check_spirv_prototype(Sema *sema, const Function *function, bool has_body)
{
    if (is_spirv_instruction(function) && has_body)
        report_error(sema->context, function->range, "'%s' is a 'spirv_instruction', so it cannot have a body",
                     function->name->text);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Qualifiers *qualifiers = &parameter->qualifiers;
        if (!HAS_QUALIFIER(qualifiers, spirv_literal))
            continue;
        if (!is_spirv_instruction(function))
            report_error(sema->context, parameter->range, "only a 'spirv_instruction' can take a 'spirv_literal'");
        else if (qualifiers->storage != QUALIFIER_in || HAS_QUALIFIER(qualifiers, spirv_by_reference))
            report_error(sema->context, parameter->range, "a 'spirv_literal' cannot be passed by reference");
    }
}

/* An instruction writes through its 'out' parameters itself, so those are pointers too. */
void check_spirv_arguments(Sema *sema, const Function *function, Expression *const *arguments)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Expression *argument = arguments[i];
        if (HAS_QUALIFIER(&parameter->qualifiers, spirv_literal))
            check_spirv_literal(sema, argument);
        if (!HAS_QUALIFIER(&parameter->qualifiers, spirv_by_reference) &&
            !(is_spirv_instruction(function) && parameter->qualifiers.storage != QUALIFIER_in))
            continue;
        if (access_storage_class(argument) == SpvStorageClassMax || !is_same_type(argument->type, parameter->type) ||
            (argument->kind == EXPRESSION_SWIZZLE && argument->type->rows > 1))
            report_error(sema->context, argument->range,
                         "'%s' takes this argument by reference, so it must be a variable of type '%s'",
                         function->name->text, TYPE_NAME(parameter->type));
        keep_in_memory(argument);
    }
}

/* It is a call of OpCopyObject, whose result takes the decoration. */
Expression *analyze_decorated_value(Sema *sema, const AstExpression *call)
{
    const AstExpression *callee = call->call.callee;
    if (!((QualifierSet)1 << callee->word.keyword->payload & SPIRV_DECORATIONS) || call->call.arguments->next)
        return expression_error(sema, call->range, "only a decoration can be applied to a value, and to one only");
    Expression *value = analyze_value(sema, call->call.arguments);
    if (is_error(value) || !check_copyable(sema, value->type, value->range, "decorate"))
        return silent_error(sema, call->range);

    SpirvQualifiers copy = {.word = QUALIFIER_spirv_instruction, .number = SpvOpCopyObject};
    Function *function = NEW(sema->arena, Function);
    *function = (Function){.name = callee->word.name, .result = value->type, .parameter_count = 1};
    function->result_qualifiers.words = QUALIFIER_BIT(spirv_instruction);
    function->result_qualifiers.spirv = arena_copy(sema->arena, &copy, sizeof copy);
    analyze_spirv_qualifier(sema, &function->result_qualifiers, callee->word, callee->call.arguments);
    Variable parameter = {.type = value->type, .qualifiers.storage = QUALIFIER_in};
    PUSH(sema->arena, &function->locals, arena_copy(sema->arena, &parameter, sizeof parameter));
    Expression *result = NEW_EXPRESSION(EXPRESSION_CALL, value->type, call->range, value);
    result->function = function;
    return result;
}
