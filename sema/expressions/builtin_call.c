#include "sema/expressions/builtin_call.h"

#include "lexer/foreign_words.h"
#include "sema/analyzer/rules.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/lvalue.h"
#include "sema/folding/steps.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/precision.h"

#define VERIFIER_ENTRY(name) verify_##name,
static Verifier *const verifiers[] = {NULL, VERIFIERS(VERIFIER_ENTRY)};

static bool check_availability(Sema *sema, const CallSite *call, const Candidate *chosen)
{
    const char *name = call->name->text;
    bool available =
        require_available(sema->context, chosen->builtin.row->availability, call->name_range, "'%s'", name);
    if (!available && advice_for(call->name))
        report_note(sema->context, NO_RANGE, "%s", advice_for(call->name));
    for (uint32_t i = 0; i < MOST_TYPE_VARIABLES; i++)
        if (chosen->gates[i])
            available &= require_available(sema->context, chosen->gates[i], call->name_range, "'%s' on '%s'", name,
                                           TYPE_NAME(chosen->builtin.bindings[i]));
    return available;
}

/* Checks an image or memory argument that the built-in reads or writes against 'writeonly' and 'readonly'. */
static void check_accesses(Sema *sema, const Expression *call, const Formal *formal, const Expression *argument)
{
    bool reads = formal->modifiers & PARAMETER_READS, writes = formal->modifiers & PARAMETER_WRITES;
    QualifierSet qualifiers = access_qualifiers(argument);
    if (!(argument->type->contains & CONTAINS_OPAQUE)) {
        if ((!reads || check_tolerated_read(sema, argument)) && writes)
            check_writable(sema, argument);
    } else if (reads && qualifiers & QUALIFIER_BIT(writeonly)) {
        report_error(sema->context, argument->range, "'%s' reads its argument '%s', which is 'writeonly'",
                     builtin_name(call), formal->name);
    } else if (writes && qualifiers & QUALIFIER_BIT(readonly)) {
        report_error(sema->context, argument->range, "'%s' writes to its argument '%s', which is 'readonly'",
                     builtin_name(call), formal->name);
    }
}

static void check_argument(Sema *sema, const Expression *call, const Formal *formal, const Expression *argument)
{
    Context *context = sema->context;
    if (formal->modifiers & PARAMETER_CONSTANT && !argument->constness)
        report_error(context, argument->range, "the argument '%s' of '%s' must be a constant expression", formal->name,
                     builtin_name(call));
    else if (formal->modifiers & PARAMETER_REFERENCE && access_storage_class(argument) == SpvStorageClassMax)
        report_error(context, argument->range, "the argument '%s' of '%s' must be a variable", formal->name,
                     builtin_name(call));
    else if (formal->modifiers & (PARAMETER_READS | PARAMETER_WRITES))
        check_accesses(sema, call, formal, argument);
    else if (formal->modifiers & PARAMETER_WIDE && scalar_width(formal->type->scalar) == 64)
        require_available(context, FEATURE_wide_indices, argument->range, "a 64-bit '%s'", formal->name);
    else if (!(formal->modifiers & PARAMETER_REFERENCE) && has_numeric_rules(formal->type))
        require_arithmetic(sema, formal->type, argument->range);
}

/* '(a, b)' is not a constant expression, but glslc accepts it as a constant argument if both operands are constant. */
static Expression *without_constant_comma(const Sema *sema, const Formal *formal, Expression *argument)
{
    bool drops_left = formal->modifiers & PARAMETER_CONSTANT && argument->kind == EXPRESSION_SEQUENCE &&
                      argument->operands[0]->constness;
    return drops_left && !sema->context->options.pedantic ? argument->operands[1] : argument;
}

Expression *finish_builtin_call(Sema *sema, const CallSite *call, const Candidate *chosen)
{
    const FunctionRow *row = chosen->builtin.row;
    Arguments arguments = call->arguments;
    for (uint32_t i = 0; i < chosen->formal_count; i++)
        arguments.items[i] = without_constant_comma(sema, &chosen->formals[i], arguments.items[i]);
    Expression *result =
        new_expression(sema->arena, EXPRESSION_BUILTIN, chosen->result, call->range, arguments.items, arguments.count);
    result->builtin = &chosen->builtin;

    if (!check_availability(sema, call, chosen))
        return result;

    /* SPIR-V, 2.11.3: every path through a continue construct reaches its back edge. */
    if (row->traits & TRAIT_terminates && sema->is_in_loop_end)
        report_if_reached(
            sema, call->range,
            "SPIR-V cannot end the invocation in this part of a loop: move the call into the loop's body");
    uint32_t earlier_errors = sema->context->error_count;
    for (uint32_t i = 0; i < chosen->formal_count && sema->context->error_count == earlier_errors; i++)
        check_argument(sema, result, &chosen->formals[i], arguments.items[i]);
    for (const CheckRow *check = &check_rows[row->checks];
         check->verifier && sema->context->error_count == earlier_errors; check++)
        if (!check->parameter || check->parameter < arguments.count)
            verifiers[check->verifier](sema, result, check);
    bool is_foldable = sema->context->error_count == earlier_errors && arguments.count &&
                       step_rows[row->steps].kind != STEP_END && operand_constants(sema->arena, result) &&
                       has_feature(sema, FEATURE_constant_calls, call->range);
    settle_constness(result, is_foldable ? fold_builtin(sema->types, result) : NULL, false);
    result->precision = precision_of(result);
    return result;
}
