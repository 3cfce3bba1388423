#include "sema/expressions/call.h"

#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/expressions/access.h"
#include "sema/expressions/builtin_call.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/undeclared.h"
#include "sema/program/access.h"
#include "sema/program/precision.h"
#include "sema/qualifiers/memory.h"
#include "sema/resources/bindless.h"

static bool pass_argument(Sema *sema, const Formal *formal, Expression **argument)
{
    if (formal->modifiers & PARAMETER_REFERENCE)
        return true;
    if (formal->modifiers & PARAMETER_OUT)
        return check_writable(sema, *argument) &&
               (!(formal->modifiers & PARAMETER_IN) || check_tolerated_read(sema, *argument));
    bool is_readable = check_tolerated_read(sema, *argument);
    *argument = convert_implicitly(sema, *argument, formal->type, "pass");
    return is_readable;
}

static void check_handle_argument(Sema *sema, Variable *parameter, const Expression *argument)
{
    if (argument->kind == EXPRESSION_CONVERT && argument->type->opcode == SpvOpTypeAccelerationStructureKHR)
        return; /* made from an address, and passed as a value */
    const Variable *overlay = accessed_overlay(argument);
    if (access_storage_class(argument) == SpvStorageClassMax)
        report_error(sema->context, argument->range,
                     "a '%s' made by a constructor can only be passed to a built-in function",
                     TYPE_NAME(argument->type));
    else if (has_trait(argument->type, TRAIT_local) && argument->kind != EXPRESSION_VARIABLE)
        report_if_reached(sema, argument->range,
                          "SPIR-V cannot pass one '%s' of an array to a function: pass the array and the index",
                          TYPE_NAME(argument->type));
    else if (!overlay || overlay_rules(overlay)->check_argument(sema, parameter, argument))
        pass_memory_qualifiers(sema, parameter, argument);
}

static Expression *finish_user_call(Sema *sema, const CallSite *call, Function *function)
{
    if (function->rules && qualifier_rules(function->rules)->check_call)
        qualifier_rules(function->rules)->check_call(sema, function, call->arguments.items, call->name_range);
    for (uint32_t i = 0; i < function->parameter_count && !has_supplied_body(function); i++) {
        Variable *parameter = function->locals.items[i];
        if (parameter->type->contains & CONTAINS_OPAQUE)
            check_handle_argument(sema, parameter, call->arguments.items[i]);
        else if (without_arrays(parameter->type)->kind == TYPE_REFERENCE &&
                 parameter->qualifiers.storage != QUALIFIER_out)
            pass_memory_qualifiers(sema, parameter, call->arguments.items[i]);
    }
    note_call(sema, function, call->name_range);
    Expression *result = new_expression(sema->arena, EXPRESSION_CALL, function->result, call->range,
                                        call->arguments.items, call->arguments.count);
    result->function = function;
    result->precision = precision_of(result);
    return result;
}

static Expression *complete_call(Sema *sema, const CallSite *call)
{
    const Candidate *chosen = resolve_overload(sema, call);
    if (!chosen)
        return silent_error(sema, call->range);
    bool passed = true;
    for (uint32_t i = 0; i < chosen->formal_count; i++)
        passed &= pass_argument(sema, &chosen->formals[i], &call->arguments.items[i]);
    if (!passed)
        return silent_error(sema, call->range);
    return chosen->function ? finish_user_call(sema, call, chosen->function) : finish_builtin_call(sema, call, chosen);
}

/* GLSL 4.60, 6.1.2: a subroutine uniform is called as the prototype of its type would be. */
static Expression *call_value(Sema *sema, const AstExpression *syntax, const AstExpression *first)
{
    const AstExpression *callee = syntax->call.callee;
    Expression *value = analyze_expression(sema, callee);
    Function *signature = subroutine_signature(value->type);
    if (!signature)
        return is_error(value) ? value
                               : expression_error(sema, callee->range, "only a function or a type can be called");
    CallSite call = {signature->name, syntax->range, callee->range, analyze_arguments(sema, first, false), signature};
    return call.arguments.has_error ? silent_error(sema, syntax->range) : complete_call(sema, &call);
}

static Expression *call_function(Sema *sema, const AstExpression *syntax, Arguments arguments)
{
    AstWord word = syntax->call.callee->word;
    const Symbol *symbol = word.name->symbol;
    if (!symbol && !word.name->word->function) {
        report_undeclared(sema, word.name, word.range, "function");
        return silent_error(sema, syntax->range);
    }
    if (symbol && symbol->kind != SYMBOL_FUNCTION && symbol->kind != SYMBOL_ERROR) {
        report_error(sema->context, word.range, "'%s' is not a function here", word.name->text);
        report_note(sema->context, symbol->range, "it is declared as something else here");
    }
    if (arguments.has_error || (symbol && (symbol->kind != SYMBOL_FUNCTION ||
                                           map_find(&sema->declarations.faulty_overloads, (MapKey){word.name->id, 0}))))
        return silent_error(sema, syntax->range);

    if (!symbol && sema->context->options.without_spirv)
        unwrap_handles(arguments);
    return complete_call(
        sema, &(CallSite){word.name, syntax->range, word.range, arguments, symbol ? symbol->function : NULL});
}

Expression *analyze_call(Sema *sema, const AstExpression *syntax)
{
    const AstExpression *callee = syntax->call.callee, *first = syntax->call.arguments;
    if (callee->kind == AST_FIELD)
        return analyze_method(sema, syntax);
    if (callee->kind == AST_QUALIFIED && callee->word.keyword->kind == KEYWORD_QUALIFIER_WITH_ARGUMENTS &&
        callee->word.keyword->payload != QUALIFIER_subroutine)
        return qualifier_rules(qualifier_rows[callee->word.keyword->payload].rules)->apply_to_value(sema, syntax);
    if (first && !first->next && first->kind == AST_TYPE && first->word.keyword->payload == VOID_TYPE_INDEX)
        first = NULL; /* f(void) */
    /* In Vulkan 'texture2D' is a type, but under the relaxed rules a call of it means the old texture function. */
    bool is_old_function =
        callee->kind == AST_TYPE && callee->word.name->word->function && sema->context->options.relaxed_vulkan;
    if (is_type_syntax(callee) && !is_old_function) {
        const Type *type = analyze_type(sema, callee);
        return construct(sema, type, analyze_arguments(sema, first, false), syntax->range);
    }
    const Symbol *symbol = callee->kind == AST_NAME ? callee->word.name->symbol : NULL;
    if ((callee->kind == AST_NAME || is_old_function) && !callee->parenthesized &&
        !(symbol && symbol->kind == SYMBOL_VARIABLE && subroutine_signature(symbol->variable->type)))
        return call_function(sema, syntax, analyze_arguments(sema, first, callee->word.name->word->function));
    return call_value(sema, syntax, first);
}
