/* Operands for which an operator or a built-in function has no defined result (GLSL 4.60, 5.9 and chapter 8), and
 * integer divisions that were meant to give a fraction. Unlike the other analyses, this looks inside constant
 * expressions too. */
#include "sema/program/builtin.h"
#include "sema/warnings/linter.h"

/* How far to look into an operand for its sign or for a division. */
enum { MOST_LEVELS_SEARCHED = 6 };

typedef struct {
    const Linter *linter;
    VECTOR(const Expression *) pending;
    Map compared; /* the variables that have been in a comparison, which may have ruled out a sign */
} OperandChecks;

static const Constant *known_value(const Expression *expression)
{
    return expression->constness == CONSTNESS_CONSTANT && is_numeric(expression->type) ? expression->constant : NULL;
}

static double real_component(const Constant *constant, uint32_t index)
{
    return constant_real(constant, index < constant->type->scalar_count ? index : 0);
}

typedef bool RealTest(double value);

static bool is_zero_real(double value)
{
    return value == 0;
}

static bool is_negative(double value)
{
    return value < 0;
}

static bool is_not_positive(double value)
{
    return value <= 0;
}

static bool is_beyond_one(double value)
{
    return value < -1 || value > 1;
}

static bool is_fraction(double value)
{
    return !(value > -1e9 && value < 1e9) || value != (int32_t)value;
}

/* Whether it is a constant with such a component. */
static bool has_component(const Expression *expression, RealTest *test)
{
    const Constant *constant = known_value(expression);
    for (uint32_t i = 0; constant && i < constant->type->scalar_count; i++)
        if (test(constant_real(constant, i)))
            return true;
    return false;
}

/* Operators */

/* '1.0 / 0.0' is the usual way to write infinity. */
static void check_divisor(Context *context, const Expression *expression)
{
    const Expression *divisor = expression->operands[1];
    if (has_component(divisor, is_zero_real) &&
        !(is_float(divisor->type->scalar) && expression->operands[0]->constness))
        report_advice(context, WARNING_UNDEFINED_RESULT, divisor->range, "this divides by zero");
}

static void check_shift(Context *context, const Expression *shift)
{
    const Constant *distance = known_value(shift->operands[1]);
    uint32_t width = scalar_width(shift->type->scalar);
    for (uint32_t i = 0; distance && i < distance->type->scalar_count; i++)
        if ((uint64_t)constant_integer(distance, i) >= width) {
            report_advice(context, WARNING_UNDEFINED_RESULT, shift->operands[1]->range,
                          "a shift by %lld is undefined, since '%s' has %u bits",
                          (long long)constant_integer(distance, i), type_name(context, component_type(shift->type)),
                          width);
            return;
        }
}

/* Written out in numbers, as '4 / 3' is and 'SIZE / 2' is not. */
static bool is_spelled_out(const Context *context, const Expression *operand, const Expression *division)
{
    const SourceTable *sources = &context->sources;
    if (operand->kind == EXPRESSION_UNARY || operand->kind == EXPRESSION_CONVERT)
        operand = operand->operands[0];
    const Expansion *expansion = expansion_at(sources, operand->range.begin);
    return operand->kind == EXPRESSION_LITERAL &&
           expansion == expansion_at(sources, division->operands[0]->range.begin) &&
           expansion == expansion_at(sources, division->operands[1]->range.begin);
}

/* A named constant is often halved and rounded down on purpose, so that counts only if nothing is left of it. */
static void check_truncation(Context *context, const Expression *integer, int levels)
{
    if (!levels || (integer->kind != EXPRESSION_BINARY && integer->kind != EXPRESSION_UNARY) ||
        integer->type->kind != TYPE_SCALAR)
        return;
    if (integer->operation != TOKEN_SLASH) {
        for (uint32_t i = 0;
             i < integer->operand_count && integer->operation >= TOKEN_PLUS && integer->operation <= TOKEN_STAR; i++)
            check_truncation(context, integer->operands[i], levels - 1);
        return;
    }
    const Expression *left = integer->operands[0], *right = integer->operands[1];
    if (!known_value(integer) || has_component(right, is_zero_real))
        return;
    double quotient = constant_real(integer->constant, 0);
    bool is_literal = is_spelled_out(context, left, integer) && is_spelled_out(context, right, integer);
    if (quotient * constant_real(right->constant, 0) != constant_real(left->constant, 0) &&
        (is_literal ||
         (quotient == 0 && left->kind == EXPRESSION_LITERAL && !expansion_at(&context->sources, left->range.begin))) &&
        report_advice(context, WARNING_INTEGER_DIVISION, integer->range,
                      "this divides integers, so it is %lld before it becomes a float", (long long)quotient))
        report_label(context, "write '%lld.0' for a fraction", (long long)constant_integer(left->constant, 0));
}

static Match note_compared(void *user, const Expression *part)
{
    OperandChecks *checks = user;
    if (part->kind == EXPRESSION_VARIABLE)
        map_store(checks->linter->arena, &checks->compared, (MapKey){(uintptr_t)part->variable, 0}, checks);
    return part->type->scalar == SCALAR_BOOL && is_numeric(part->type) ? MATCH_NOT_HERE : MATCH_TRY_OPERANDS;
}

static void note_comparison(OperandChecks *checks, const Expression *comparison)
{
    for (uint32_t i = 0; i < comparison->operand_count; i++)
        has_part(comparison->operands[i], note_compared, checks);
}

static void check_operator(OperandChecks *checks, const Expression *expression)
{
    Context *context = checks->linter->context;
    TokenKind operation = expression->operation;
    if (operation == TOKEN_SLASH || operation == TOKEN_PERCENT)
        check_divisor(context, expression);
    else if (operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT)
        check_shift(context, expression);
    else if (operation >= TOKEN_LESS && operation <= TOKEN_GREATER_EQUAL)
        note_comparison(checks, expression);
}

/* Built-in functions */

static bool is_compared(const OperandChecks *checks, const Expression *expression)
{
    const Expression *root = access_root(expression);
    return root->kind == EXPRESSION_VARIABLE && map_find(&checks->compared, (MapKey){(uintptr_t)root->variable, 0});
}

static bool is_bounded(const OperandChecks *checks, const Expression *value)
{
    const Expression *initializer =
        value->kind == EXPRESSION_VARIABLE ? only_value(checks->linter, value->variable) : NULL;
    value = initializer ? initializer : value;
    static const char *const bounding[] = {"floor", "ceil", "trunc", "min", "max", "clamp", "exp", "exp2"};
    for (size_t i = 0; i < COUNT_OF(bounding) && value->kind == EXPRESSION_BUILTIN && !value->constness; i++)
        if (strcmp(builtin_name(value), bounding[i]) == 0)
            return true;
    return false;
}

/* A difference, a sine or a cosine, perhaps scaled. These are often known not to be negative, and so do not count:
 * '1.0 - x', 'x - floor(x)', 'max(x, c) - c', 'sin(x * PI)', and whatever a comparison may have put in order. */
static bool is_plainly_signed(const OperandChecks *checks, const Expression *value, int levels)
{
    if (!levels || value->constness || is_compared(checks, value))
        return false;
    if (value->kind == EXPRESSION_VARIABLE && only_value(checks->linter, value->variable))
        return is_plainly_signed(checks, only_value(checks->linter, value->variable), levels - 1);
    if (value->kind == EXPRESSION_BUILTIN)
        return (builtin_operation(value) == STANDARD(Sin) || builtin_operation(value) == STANDARD(Cos)) &&
               value->operands[0]->kind != EXPRESSION_BINARY;
    if (value->kind != EXPRESSION_BINARY)
        return value->kind == EXPRESSION_SWIZZLE && is_plainly_signed(checks, value->operands[0], levels - 1);
    const Expression *left = value->operands[0], *right = value->operands[1];
    if (value->operation == TOKEN_MINUS)
        return !left->constness && !is_bounded(checks, left) && !is_bounded(checks, right) &&
               !is_compared(checks, left) && !is_compared(checks, right) && !has_component(right, is_not_positive) &&
               !(left->kind == EXPRESSION_BINARY && left->operation == TOKEN_MINUS && left->operands[0]->constness);
    if (value->operation == TOKEN_STAR && left->constness)
        return is_plainly_signed(checks, right, levels - 1);
    return (value->operation == TOKEN_SLASH || (value->operation == TOKEN_STAR && right->constness)) &&
           is_plainly_signed(checks, left, levels - 1);
}

static void check_power(const OperandChecks *checks, const Expression *call)
{
    Context *context = checks->linter->context;
    const Expression *base = call->operands[0], *exponent = call->operands[1];
    if (known_value(exponent) && !has_component(exponent, is_fraction) && !has_component(exponent, is_not_positive) &&
        is_plainly_signed(checks, base, MOST_LEVELS_SEARCHED) &&
        report_advice(context, WARNING_UNDEFINED_RESULT, base->range,
                      "'pow' is undefined for a negative base, even if the exponent is whole"))
        report_label(context, (int64_t)constant_real(exponent->constant, 0) % 2
                                  ? "this may be negative: multiply it by itself instead"
                                  : "this may be negative: put it in 'abs(...)'");
}

static void check_clamp(Context *context, const Expression *call)
{
    const Constant *least = known_value(call->operands[1]), *most = known_value(call->operands[2]);
    for (uint32_t i = 0; least && most && i < call->type->scalar_count; i++) {
        if (!(real_component(least, i) > real_component(most, i)))
            continue;
        report_advice(context, WARNING_UNDEFINED_RESULT, call->operands[1]->range,
                      "'clamp' is undefined if its lower bound is above its upper bound");
        report_label(context, "the order is 'clamp(x, minVal, maxVal)'");
        return;
    }
}

static void check_builtin(OperandChecks *checks, const Expression *call)
{
    static const struct {
        Operation operation;
        uint8_t argument;
        RealTest *is_outside;
        const char *outside;
    } domains[] = {
        {STANDARD(Pow), 0, is_negative, "a negative base"},
        {STANDARD(Sqrt), 0, is_negative, "a negative number"},
        {STANDARD(InverseSqrt), 0, is_not_positive, "a number that is not positive"},
        {STANDARD(Log), 0, is_not_positive, "a number that is not positive"},
        {STANDARD(Log2), 0, is_not_positive, "a number that is not positive"},
        {STANDARD(Asin), 0, is_beyond_one, "a number outside -1 to 1"},
        {STANDARD(Acos), 0, is_beyond_one, "a number outside -1 to 1"},
        {SpvOpFMod, 1, is_zero_real, "a divisor of zero"},
    };
    Context *context = checks->linter->context;
    Operation operation = builtin_operation(call);
    for (size_t i = 0; i < COUNT_OF(domains); i++)
        if (domains[i].operation == operation &&
            has_component(call->operands[domains[i].argument], domains[i].is_outside))
            report_advice(context, WARNING_UNDEFINED_RESULT, call->operands[domains[i].argument]->range,
                          "'%s' is undefined for %s", builtin_name(call), domains[i].outside);
    if (operation == STANDARD(Pow))
        check_power(checks, call);
    else if (strcmp(builtin_name(call), "clamp") == 0)
        check_clamp(context, call);
    else if (operation == STANDARD(Step) || (is_numeric(call->type) && call->type->scalar == SCALAR_BOOL))
        note_comparison(checks, call);
}

/* The walk */

/* Whether a constant first operand keeps this one from being evaluated, as in 'N > 0 ? x / N : 0'. */
static bool is_skipped(const Expression *expression, uint32_t operand)
{
    if (!operand || !short_circuits(expression))
        return false;
    return is_always(expression->operands[0], expression->operation == TOKEN_LOGICAL_OR || operand == 2);
}

static void check_expression(OperandChecks *checks, const Expression *whole)
{
    if (whole)
        PUSH(checks->linter->arena, &checks->pending, whole);
    while (checks->pending.count) {
        const Expression *expression = checks->pending.items[--checks->pending.count];
        if (expression->kind == EXPRESSION_BINARY || expression->kind == EXPRESSION_ASSIGN)
            check_operator(checks, expression);
        else if (expression->kind == EXPRESSION_BUILTIN)
            check_builtin(checks, expression);
        else if (expression->kind == EXPRESSION_CONVERT && is_float(expression->type->scalar) &&
                 is_integer_scalar(expression->operands[0]->type))
            check_truncation(checks->linter->context, expression->operands[0], MOST_LEVELS_SEARCHED);
        for (uint32_t i = expression->operand_count; i-- > 0;)
            if (expression->operands[i]->operand_count && !is_skipped(expression, i))
                PUSH(checks->linter->arena, &checks->pending, expression->operands[i]);
    }
}

static void check_condition(void *user, const Statement *statement)
{
    check_expression(user, statement->expression);
}

static Exit check_statement(void *user, const Statement *statement, Exit exit)
{
    if (statement->kind == STATEMENT_DECLARE && statement->variable->constness)
        check_expression(user, statement->variable->initializer);
    else if (statement->kind == STATEMENT_LOOP)
        check_expression(user, statement->loop.step);
    else if (!is_construct(statement))
        check_expression(user, statement->expression);
    return statement_exit(statement, exit);
}

void warn_of_operands(const Linter *linter)
{
    OperandChecks checks = {linter};
    Walker walker = {linter->arena,
                     &checks,
                     .skips_dead_arms = true,
                     .ignored_expressions = UINT32_MAX,
                     .after_condition = check_condition,
                     .leave_statement = check_statement};
    FOR_EACH(global, &linter->unit->program.globals)
        if ((*global)->is_used)
            check_expression(&checks, (*global)->initializer);
    FOR_EACH(function, &linter->functions)
        if ((*function)->is_reached)
            walk_statements(&walker, (*function)->body);
}
