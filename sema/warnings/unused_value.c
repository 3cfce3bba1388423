/* Results that are worked out and thrown away, as by 'normalize(v);', 'a == 1;' or 'v * (0.2, 0.5, 1.0)'. */
#include "sema/program/builtin.h"
#include "sema/warnings/linter.h"

typedef struct {
    const Linter *linter;
    bool *is_impure; /* by the function's index: whether it has a side effect */
    const Function *function;
    const Expression *checked_comma; /* the next of a chain of commas that has been dealt with */
} Effects;

static bool is_impure_builtin(const Expression *call)
{
    for (const Step *step = &step_rows[call->builtin->row->steps]; step->kind != STEP_END; step++) {
        Operation operation = step->kind == STEP_OPERATION ? choose_operation(step, call) : EXTENDED_BIT;
        if (!(operation & EXTENDED_BIT) && opcode_row(operation)->effect == EFFECT_ACTS)
            return true;
    }
    return call->type == VOID_TYPE || (call->operand_count && has_trait(call->operands[0]->type, TRAIT_counter));
}

static bool is_visible_to_caller(const Expression *target)
{
    const Expression *root = access_root(target);
    return root->kind != EXPRESSION_VARIABLE || root->variable->is_global ||
           root->variable->type->contains & CONTAINS_OPAQUE ||
           (root->variable->is_parameter && root->variable->qualifiers.storage != QUALIFIER_in);
}

/* Whether the node itself has a side effect. With `for_caller`, a write to a local does not count. */
static bool has_effect(const Effects *effects, const Expression *expression, bool for_caller)
{
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (writes_operand(expression, i) && (!for_caller || is_visible_to_caller(expression->operands[i])))
            return true;
    if (expression->kind == EXPRESSION_CALL)
        return !expression->function->body || effects->is_impure[expression->function->index];
    return expression->kind == EXPRESSION_BUILTIN && is_impure_builtin(expression);
}

/* A nested comma counts too, so that no operand is searched twice. */
static Match match_effect(void *user, const Expression *part)
{
    return part->kind == EXPRESSION_SEQUENCE || has_effect(user, part, false) ? MATCH_FOUND : MATCH_TRY_OPERANDS;
}

/* A chain of commas whose value is used, though its first operand does nothing. A macro may do that to use an argument,
 * unless the operand is a constant. */
static void check_comma(Effects *effects, const Expression *chain)
{
    Context *context = effects->linter->context;
    bool is_checked = chain == effects->checked_comma;
    effects->checked_comma = chain->operands[0];
    if (is_checked)
        return;
    uint32_t count = 1;
    const Expression *first = chain;
    for (; first->kind == EXPRESSION_SEQUENCE; first = first->operands[0])
        count++;
    if (has_part(first, match_effect, effects) ||
        (!first->constness && expansion_at(&context->sources, chain->range.begin)))
        return;
    report_advice(context, WARNING_UNUSED_VALUE, chain->range,
                  "the comma operator keeps only the last of these values");
    if (count <= 4 && chain->type->kind == TYPE_SCALAR && first->type->kind == TYPE_SCALAR)
        report_label(context, "a vector needs its constructor: '%s(...)'",
                     type_name(context, vector_type(chain->type->scalar, count)));
    else
        report_label(context, "a constructor or a function's name may be missing");
}

static bool note_effect(void *user, Expression **slot)
{
    Effects *effects = user;
    effects->is_impure[effects->function->index] |= has_effect(effects, *slot, true);
    if ((*slot)->kind == EXPRESSION_SEQUENCE)
        check_comma(effects, *slot);
    return true;
}

/* '&&', '||' and '?:' are spared where they may stand for an 'if', as in 'ok && store();'. */
static void check_value(const Effects *effects, const Expression *expression)
{
    Context *context = effects->linter->context;
    for (; expression && expression->kind == EXPRESSION_SEQUENCE; expression = expression->operands[0])
        check_value(effects, expression->operands[1]);
    if (expression && short_circuits(expression))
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
    effects->is_impure[effects->function->index] |= statement->kind == STATEMENT_INSTRUCTION;
    effects->checked_comma = statement->kind == STATEMENT_EXPRESSION ? statement->expression : NULL;
}

/* The step of a loop is walked next, and check_value has seen it. */
static void pass_condition(void *user, const Statement *statement)
{
    ((Effects *)user)->checked_comma = statement->kind == STATEMENT_LOOP ? statement->loop.step : NULL;
}

void warn_of_unused_values(const Linter *linter)
{
    Effects effects = {linter, NEW_ARRAY(linter->arena, bool, linter->unit->program.functions.count)};
    Walker walker = {linter->arena,
                     &effects,
                     LOOP_AS_WRITTEN,
                     .enter_expression = note_effect,
                     .after_condition = pass_condition,
                     .enter_statement = check_statement_value};
    FOR_EACH(function, &linter->functions) {
        effects.function = *function;
        walk_statements(&walker, (*function)->body);
    }
}
