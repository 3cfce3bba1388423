#include "sema/program/walk.h"

/* Expressions */

static inline bool calls_hooks(const Walker *walker, const Expression *expression)
{
    return !(walker->ignored_expressions >> expression->kind & 1);
}

/* Most operands are constants or variables, and cost no call unless a hook wants them. */
static inline bool needs_walk(const Walker *walker, const Expression *expression)
{
    return !expression->constness && (expression->operand_count || calls_hooks(walker, expression));
}

static void walk_slot(Walker *walker, Expression **slot);

/* All that comes after the first operand. */
static inline void finish_expression(Walker *walker, Expression *expression)
{
    bool has_hooks = calls_hooks(walker, expression);
    if (!has_hooks || !walker->after_first_operand || walker->after_first_operand(walker->user, expression))
        for (uint32_t i = 1; i < expression->operand_count; i++)
            if (needs_walk(walker, expression->operands[i]))
                walk_slot(walker, &expression->operands[i]);
    if (has_hooks && walker->leave_expression)
        walker->leave_expression(walker->user, expression);
}

/* A chain such as a + b + c is a left-deep tree as deep as it is long. So this descends through the first operands in a
 * loop, and finishes each node on the way back up. */
static void walk_slot(Walker *walker, Expression **slot)
{
    uint32_t outer = walker->chain.count;
    while (!walker->enter_expression || !calls_hooks(walker, *slot) || walker->enter_expression(walker->user, slot)) {
        Expression *expression = *slot;
        if (!expression->operand_count || !needs_walk(walker, expression->operands[0])) {
            finish_expression(walker, expression);
            break;
        }
        if (expression->operand_count > 1 || calls_hooks(walker, expression))
            PUSH(walker->arena, &walker->chain, expression);
        slot = &expression->operands[0];
    }
    while (walker->chain.count > outer)
        finish_expression(walker, walker->chain.items[--walker->chain.count]);
}

/* Casts away const. Only the linker's visitors replace expressions, and the linker owns the tree. */
static inline void walk_field(Walker *walker, Expression *const *field)
{
    if (*field && needs_walk(walker, *field))
        walk_slot(walker, (Expression **)field);
}

void walk_expression(Walker *walker, const Expression *expression)
{
    walk_field(walker, (Expression *const *)&expression);
}

bool has_part(const Expression *expression, Matcher *match, void *user)
{
    for (; !expression->constness; expression = expression->operands[0]) {
        Match answer = match(user, expression);
        if (answer != MATCH_TRY_OPERANDS || !expression->operand_count)
            return answer == MATCH_FOUND;
        for (uint32_t i = 1; i < expression->operand_count; i++)
            if (has_part(expression->operands[i], match, user))
                return true;
    }
    return false;
}

/* Statements */

static inline void walk_condition(Walker *walker, const Statement *statement)
{
    walk_field(walker, &statement->expression);
    if (walker->after_condition)
        walker->after_condition(walker->user, statement);
}

static inline Exit walk_arm(Walker *walker, const Statement *statement, const Statement *body)
{
    if (walker->enter_arm)
        walker->enter_arm(walker->user, statement);
    Exit exit = body ? walk_statements(walker, body) : EXIT_FALLS_THROUGH;
    if (walker->leave_arm)
        walker->leave_arm(walker->user, statement, body, exit);
    return exit;
}

static Exit least_exit(Exit a, Exit b)
{
    return a < b ? a : b;
}

static Exit walk_if(Walker *walker, const Statement *statement)
{
    for (Exit exit = EXIT_LEAVES_FUNCTION;; statement = statement->otherwise) {
        walk_condition(walker, statement);
        if (!walker->skips_dead_arms || !is_always(statement->expression, false))
            exit = least_exit(exit, walk_arm(walker, statement, statement->body));
        if (walker->skips_dead_arms && is_always(statement->expression, true))
            return exit;
        if (!is_else_if(statement->otherwise))
            return least_exit(exit, walk_arm(walker, statement, statement->otherwise));
    }
}

static void walk_loop(Walker *walker, const Statement *loop)
{
    bool tests_last = loop->loop.tests_last && walker->loop_order != LOOP_CONDITION_FIRST;
    walk_statements(walker, loop->loop.before_condition);
    if (!tests_last)
        walk_condition(walker, loop);
    if (walker->loop_order == LOOP_AS_WRITTEN)
        walk_field(walker, &loop->loop.step);
    walk_arm(walker, loop, loop->body);
    if (walker->loop_order != LOOP_AS_WRITTEN)
        walk_field(walker, &loop->loop.step);
    if (tests_last)
        walk_condition(walker, loop);
}

static Exit walk_parts(Walker *walker, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        return walk_statements(walker, statement->body);
    case STATEMENT_IF:
        return walk_if(walker, statement);
    case STATEMENT_LOOP:
        walk_loop(walker, statement);
        break;
    case STATEMENT_SWITCH:
        walk_condition(walker, statement);
        FOR_EACH(labelled, &statement->selection.cases)
            walk_arm(walker, statement, labelled->body);
        break;
    default:
        walk_field(walker, &statement->expression);
    }
    return EXIT_FALLS_THROUGH;
}

Exit walk_statements(Walker *walker, const Statement *statements)
{
    for (const Statement *statement = statements; statement; statement = statement->next) {
        bool has_hooks = !(walker->ignored_statements >> statement->kind & 1);
        if (has_hooks && walker->enter_statement)
            walker->enter_statement(walker->user, statement);
        Exit exit = walk_parts(walker, statement);
        if (has_hooks && walker->leave_statement)
            exit = walker->leave_statement(walker->user, statement, exit);
        if (exit != EXIT_FALLS_THROUGH)
            return exit;
    }
    return EXIT_FALLS_THROUGH;
}

void visit_expression(Arena *arena, Expression **slot, Visitor *visit, void *user)
{
    walk_field(&(Walker){arena, user, .enter_expression = visit}, slot);
}

void visit_program(Arena *arena, const Program *program, Visitor *visit, void *user)
{
    Walker walker = {arena, user, .enter_expression = visit};
    FOR_EACH(global, &program->globals)
        walk_field(&walker, (Expression *const *)&(*global)->initializer);
    FOR_EACH(function, &program->functions)
        if ((*function)->is_reached)
            walk_statements(&walker, (*function)->body);
}
