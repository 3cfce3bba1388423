/* Results that are worked out and thrown away, as by 'normalize(v);' or 'a == 1;'. */
#include "sema/program/builtin.h"
#include "sema/program/walk.h"
#include "sema/warnings/survey.h"

typedef struct {
    const Survey *survey;
    bool *acts; /* for each function: whether it does more than return a value */
    const Function *function;
} Effects;

static bool builtin_acts(const Expression *call)
{
    for (const Step *step = &step_rows[call->builtin->row->steps]; step->kind != STEP_END; step++) {
        Operation operation = step->kind == STEP_OPERATION ? choose_operation(step, call) : EXTENDED_BIT;
        if (!(operation & EXTENDED_BIT) && opcode_row(operation)->effect == EFFECT_ACTS)
            return true;
    }
    return call->type == VOID_TYPE || (call->operand_count && has_trait(call->operands[0]->type, TRAIT_counter));
}

static bool is_callers_memory(const Expression *target)
{
    const Expression *root = access_root(target);
    return root->kind != EXPRESSION_VARIABLE || root->variable->is_global ||
           root->variable->type->contains & CONTAINS_OPAQUE ||
           (root->variable->is_parameter && root->variable->qualifiers.storage != QUALIFIER_in);
}

/* By itself, without its operands. With `for_caller`, what it does to the function's own variables does not count. */
static bool has_effect(const Effects *effects, const Expression *expression, bool for_caller)
{
    if (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN)
        return !for_caller || is_callers_memory(expression->operands[0]);
    if (expression->kind != EXPRESSION_CALL && expression->kind != EXPRESSION_BUILTIN)
        return false;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (argument_use(expression, i) & ARGUMENT_IS_WRITTEN &&
            (!for_caller || is_callers_memory(expression->operands[i])))
            return true;
    return expression->kind == EXPRESSION_BUILTIN
               ? builtin_acts(expression)
               : !expression->function->body || effects->acts[expression->function->index];
}

static bool note_effect(void *user, Expression **slot)
{
    Effects *effects = user;
    effects->acts[effects->function->index] |= has_effect(effects, *slot, true);
    return true;
}

/* '&&', '||' and '?:' may be there only to choose what else is evaluated. */
static void check_value(const Effects *effects, const Expression *expression)
{
    Context *context = effects->survey->context;
    for (; expression && expression->kind == EXPRESSION_SEQUENCE; expression = expression->operands[0])
        check_value(effects, expression->operands[1]);
    if (expression && (expression->kind == EXPRESSION_LOGICAL || expression->kind == EXPRESSION_CONDITIONAL))
        expression =
            expression->kind == EXPRESSION_LOGICAL && !expression->operands[1]->operand_count ? expression : NULL;
    if (!expression || expression->type == VOID_TYPE || has_effect(effects, expression, false) ||
        expansion_at(&context->sources, expression->range.begin))
        return;
    const char *name = expression->kind == EXPRESSION_BUILTIN ? builtin_name(expression)
                       : expression->kind == EXPRESSION_CALL  ? expression->function->name->text
                                                              : NULL;
    if (name &&
        report_advice(context, WARNING_UNUSED_VALUE, expression->range, "the result of '%s' is thrown away", name))
        report_label(context, "it changes none of its arguments");
    else if (!name && report_advice(context, WARNING_UNUSED_VALUE, expression->range, "this value is thrown away") &&
             expression->kind == EXPRESSION_BINARY && expression->operation == TOKEN_EQUAL)
        report_label(context, "to assign, write '='");
}

static void check_statement_value(void *user, const Statement *statement)
{
    Effects *effects = user;
    if (statement->kind == STATEMENT_EXPRESSION || statement->kind == STATEMENT_LOOP)
        check_value(effects, statement->kind == STATEMENT_LOOP ? statement->loop.step : statement->expression);
    effects->acts[effects->function->index] |= statement->kind == STATEMENT_INSTRUCTION;
}

void warn_of_unused_values(const Survey *survey)
{
    Effects effects = {survey, NEW_ARRAY(survey->arena, bool, survey->unit->program.functions.count)};
    FOR_EACH(function, &survey->functions) {
        effects.function = *function;
        visit_function(survey->arena, *function, check_statement_value, note_effect, &effects);
    }
}
