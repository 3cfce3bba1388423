/* Counted loops: indices that pass the end of an array, and inner loops that use the wrong counter.
 *
 *     for (int i = 0; i <= 4; i++)            i runs from 0 to 4
 *         sum += weights[i + 1];              so the index reaches 5
 *
 * An index is checked only if nothing can keep it from its extreme: no jump leaves the loop, and no condition on a
 * local variable stands between the loop and the index. */
#include "sema/warnings/linear_form.h"

typedef struct {
    const Expression *access;
    int64_t index;
    const Statement *loop; /* the outermost of those whose counters it has */
} Overrun;

typedef struct {
    const Statement *statement;
    const Variable *counter; /* what its step changes, or NULL */
    bool is_counted;         /* and then the counter runs from `first` to `last` */
    int64_t first, last;
    uint32_t guards;        /* as its body began */
    uint32_t first_overrun; /* those from here on are inside it */
    uint32_t first_local;   /* likewise */
    bool is_in_body;
    bool is_irregular; /* it has a jump, or its body changes the counter */
} OpenLoop;

typedef struct {
    const Linter *linter;
    Walker walker;
    VECTOR(OpenLoop) loops;
    VECTOR(uint32_t) outer_guards; /* for each 'if' and switch around the code at hand */
    uint32_t guards;               /* how many conditions on locals decide whether it runs */
    VECTOR(Overrun) overruns;      /* reported when their loop ends, if it proves regular */
    uint32_t local_count;          /* of those declared so far */
    const Statement *previous;     /* the statement that ended last */
} Loops;

static OpenLoop *loop_of(const Loops *walk, const Variable *counter)
{
    FOR_EACH(loop, &walk->loops)
        if (counter && loop->counter == counter && loop->is_in_body)
            return loop;
    return NULL;
}

static bool constant_value(const Loops *walk, const Expression *expression, int64_t *value)
{
    LinearForm form;
    if (!expression || expression->constness == CONSTNESS_SPECIALIZED ||
        !find_linear_form(walk->linter, expression, 0, &form))
        return false;
    *value = form.constant;
    return !form.count;
}

/* What the statement before the loop gives the variable, or NULL. */
static const Expression *starting_value(const Statement *before, const Statement *loop, const Variable *variable)
{
    if (!before || before->next != loop || !before->expression)
        return NULL;
    if (before->kind == STATEMENT_DECLARE)
        return before->variable == variable ? before->expression : NULL;
    const Expression *assignment = before->expression;
    return before->kind == STATEMENT_EXPRESSION && assigned_variable(assignment) == variable &&
                   assignment->operation == TOKEN_ASSIGN
               ? assignment->operands[1]
               : NULL;
}

/* For 'for (i = first; i < limit; i += step)', and likewise with the other comparisons and downwards. */
static bool count_trips(const Loops *walk, OpenLoop *loop)
{
    const Expression *test = loop->statement->expression, *stepping = loop->statement->loop.step;
    int64_t step, limit;
    LinearForm tested;
    if (!test || test->kind != EXPRESSION_BINARY ||
        (stepping->operation != TOKEN_PLUS && stepping->operation != TOKEN_MINUS) ||
        !constant_value(walk, stepping->operands[1], &step) || !step ||
        !constant_value(walk, test->operands[1], &limit) ||
        !constant_value(walk, starting_value(walk->previous, loop->statement, loop->counter), &loop->first) ||
        !find_linear_form(walk->linter, test->operands[0], 0, &tested) || tested.count != 1 ||
        tested.oldest_copy != UINT32_MAX || tested.terms[0].symbol != loop->counter || tested.terms[0].factor != 1)
        return false;
    step = stepping->operation == TOKEN_PLUS ? step : -step;
    limit -= tested.constant;
    bool is_unsigned = scalar_category(test->operands[0]->type->scalar) == CATEGORY_UNSIGNED;
    if (is_unsigned && (loop->first < 0 || limit < 0))
        return false;
    if (test->operation == (step > 0 ? TOKEN_LESS : TOKEN_GREATER) ||
        (test->operation == TOKEN_NOT_EQUAL && (limit - loop->first) % step == 0))
        limit -= step > 0 ? 1 : -1;
    else if (test->operation != (step > 0 ? TOKEN_LESS_EQUAL : TOKEN_GREATER_EQUAL))
        return false;
    loop->last = loop->first + (limit - loop->first) / step * step;
    if (is_unsigned && step < 0 && loop->last + step < 0)
        loop->last += step; /* it wraps around, and so passes the test */
    return step > 0 ? limit >= loop->first : limit <= loop->first;
}

static Match is_variable(void *variable, const Expression *part)
{
    return part->kind == EXPRESSION_VARIABLE && part->variable == variable ? MATCH_FOUND : MATCH_TRY_OPERANDS;
}

static bool mentions(const Expression *expression, const Variable *variable)
{
    return expression && has_part(expression, is_variable, (void *)variable);
}

static void report_counter(const Loops *walk, Range range, const OpenLoop *outer, const char *verb, const Variable *own)
{
    Context *context = walk->linter->context;
    report_advice(context, WARNING_LOOP_COUNTER, range, "this inner loop %s '%s', the counter of the loop around it",
                  verb, outer->counter->name->text);
    if (own)
        report_label(context, "did you mean '%s'?", own->name->text);
    report_note(context, outer->statement->loop.step->range, "the outer loop steps it here");
}

/* The slips of a copied loop header. An inner loop that only goes on with the outer counter may mean to. */
static void check_counters(const Loops *walk, const OpenLoop *inner)
{
    const Statement *loop = inner->statement, *start = loop->loop.start;
    if (!start || start->next != loop || !inner->counter || !loop->expression)
        return;
    const Variable *own = start->kind == STATEMENT_DECLARE ? start->variable : assigned_variable(start->expression);
    const OpenLoop *outer = loop_of(walk, inner->counter);
    if (outer && own == inner->counter && !mentions(starting_value(start, loop, own), own))
        report_counter(walk, start->range, outer, "restarts", NULL);
    else if (outer && own && own != inner->counter && (!own->is_assigned || start->kind != STATEMENT_DECLARE) &&
             mentions(loop->expression, own) && !mentions(loop->expression, inner->counter))
        report_counter(walk, loop->loop.step->range, outer, "steps", own);
    const Expression *tested = loop->expression->kind == EXPRESSION_BINARY ? loop->expression->operands[0] : NULL;
    outer = tested && tested->kind == EXPRESSION_VARIABLE ? loop_of(walk, tested->variable) : NULL;
    if (outer && own == inner->counter && own != outer->counter && !mentions(loop->expression, own))
        report_counter(walk, tested->range, outer, "tests", own);
}

static void enter_statement(void *user, const Statement *statement)
{
    Loops *walk = user;
    if (is_construct(statement))
        PUSH(walk->linter->arena, &walk->outer_guards, walk->guards);
    if (statement->kind != STATEMENT_LOOP)
        return;
    OpenLoop loop = {statement, statement->loop.step ? assigned_variable(statement->loop.step) : NULL,
                     .first_overrun = walk->overruns.count, .first_local = walk->local_count};
    loop.is_counted = loop.counter && !loop.counter->is_global && count_trips(walk, &loop);
    check_counters(walk, &loop);
    PUSH(walk->linter->arena, &walk->loops, loop);
}

static Match may_follow_counter(void *user, const Expression *part)
{
    (void)user;
    bool is_changing = part->kind == EXPRESSION_VARIABLE && (!part->variable->is_global || part->variable->is_assigned);
    return is_changing || part->kind == EXPRESSION_CALL ? MATCH_FOUND : MATCH_TRY_OPERANDS;
}

static void after_condition(void *user, const Statement *statement)
{
    Loops *walk = user;
    if (statement->kind == STATEMENT_LOOP)
        walk->guards += !LAST(&walk->loops).is_counted;
    else
        walk->guards += has_part(statement->expression, may_follow_counter, NULL);
}

static void enter_arm(void *user, const Statement *statement)
{
    Loops *walk = user;
    if (statement->kind != STATEMENT_LOOP)
        return;
    LAST(&walk->loops).guards = walk->guards;
    LAST(&walk->loops).is_in_body = true;
}

static void leave_arm(void *user, const Statement *statement, const Statement *body, Exit exit)
{
    (void)body, (void)exit;
    if (statement->kind == STATEMENT_LOOP)
        LAST(&((Loops *)user)->loops).is_in_body = false;
}

static void report_overrun(const Loops *walk, const Overrun *overrun)
{
    Context *context = walk->linter->context;
    const Type *whole = overrun->access->operands[0]->type;
    report_advice(context, WARNING_ARRAY_BOUNDS, overrun->access->operands[1]->range,
                  "this index reaches %lld, but those of '%s' run from 0 to %u", (long long)overrun->index,
                  type_name(context, whole), part_count(whole) - 1);
    report_note(context, overrun->loop->expression->range, "the loop runs that far because of this condition");
}

/* An irregular loop drops the overruns inside it, whichever loop they belong to. */
static void leave_loop(Loops *walk)
{
    OpenLoop loop = walk->loops.items[--walk->loops.count];
    uint32_t kept = loop.first_overrun;
    for (uint32_t i = kept; i < walk->overruns.count && !loop.is_irregular; i++)
        if (walk->overruns.items[i].loop == loop.statement)
            report_overrun(walk, &walk->overruns.items[i]);
        else
            walk->overruns.items[kept++] = walk->overruns.items[i];
    walk->overruns.count = kept;
}

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    Loops *walk = user;
    if (is_construct(statement))
        walk->guards = walk->outer_guards.items[--walk->outer_guards.count];
    if (statement->kind == STATEMENT_LOOP)
        leave_loop(walk);
    Exit own = statement_exit(statement, EXIT_FALLS_THROUGH);
    FOR_EACH(loop, &walk->loops)
        loop->is_irregular |= own == EXIT_LEAVES_FUNCTION || (own && loop == &LAST(&walk->loops));
    if (statement->kind == STATEMENT_DECLARE)
        walk->local_count = statement->variable->index + 1;
    walk->previous = statement;
    return statement_exit(statement, exit);
}

static void check_index(Loops *walk, const Expression *access)
{
    const Type *whole = access->operands[0]->type;
    LinearForm form;
    if (!walk->loops.count ||
        (whole->kind == TYPE_ARRAY ? whole->specialized_length || whole->open : !is_numeric(whole)) ||
        !find_linear_form(walk->linter, access->operands[1], 0, &form))
        return;
    int64_t least = form.constant, most = form.constant;
    const OpenLoop *outermost = NULL;
    for (const LinearTerm *term = form.terms; term < form.terms + form.count; term++) {
        const OpenLoop *loop = term->kind == TERM_VARIABLE ? loop_of(walk, term->symbol) : NULL;
        if (!loop || !loop->is_counted || loop->guards != walk->guards)
            return;
        int64_t first = term->factor * loop->first, last = term->factor * loop->last;
        least += first < last ? first : last;
        most += first < last ? last : first;
        outermost = outermost && outermost < loop ? outermost : loop;
    }
    /* A copy that was made before the loop does not follow the counter. */
    if (outermost && form.oldest_copy >= outermost->first_local && (least < 0 || most >= part_count(whole)))
        PUSH(walk->linter->arena, &walk->overruns, (Overrun){access, least < 0 ? least : most, outermost->statement});
}

static bool enter_expression(void *user, Expression **slot)
{
    Loops *walk = user;
    const Expression *expression = *slot;
    if (expression->kind == EXPRESSION_INDEX)
        check_index(walk, expression);
    for (uint32_t i = 0; i < expression->operand_count && walk->loops.count; i++) {
        const Expression *root = writes_operand(expression, i) ? access_root(expression->operands[i]) : NULL;
        OpenLoop *loop = root && root->kind == EXPRESSION_VARIABLE ? loop_of(walk, root->variable) : NULL;
        if (loop)
            loop->is_irregular = true;
    }
    return expression->kind != EXPRESSION_LENGTH;
}

static bool guard_conditional_operands(void *user, const Expression *expression)
{
    Loops *walk = user;
    if (!short_circuits(expression))
        return true;
    walk->guards++;
    for (uint32_t i = 1; i < expression->operand_count; i++)
        walk_expression(&walk->walker, expression->operands[i]);
    walk->guards--;
    return false;
}

void warn_of_loops(const Linter *linter)
{
    Loops walk = {linter};
    walk.walker = (Walker){linter->arena,
                           &walk,
                           LOOP_AS_EXECUTED,
                           .skips_dead_arms = true,
                           .enter_expression = enter_expression,
                           .after_first_operand = guard_conditional_operands,
                           .enter_statement = enter_statement,
                           .after_condition = after_condition,
                           .enter_arm = enter_arm,
                           .leave_arm = leave_arm,
                           .leave_statement = leave_statement};
    FOR_EACH(function, &linter->functions)
        if ((*function)->loop_count)
            walk_statements(&walk.walker, (*function)->body);
}
