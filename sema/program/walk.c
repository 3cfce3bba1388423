#include "sema/program/walk.h"

/* A list of statements, or else an expression. */
typedef struct {
    Statement *statements;
    Expression **slot;
} Task;

/* Chains of operators and of 'else if' may be longer than the C stack is deep. */
typedef struct {
    Arena *arena;
    StatementVisitor *visit_statement; /* or NULL */
    VECTOR(Task) tasks;
} Walk;

static void push_statements(Walk *walk, Statement *statements)
{
    if (statements)
        PUSH(walk->arena, &walk->tasks, (Task){statements, NULL});
}

static void push_expression(Walk *walk, Expression **slot)
{
    if (*slot && !(*slot)->constness)
        PUSH(walk->arena, &walk->tasks, (Task){NULL, slot});
}

/* Last part first. */
static void push_parts(Walk *walk, Statement *statement)
{
    StatementKind kind = statement->kind;
    push_statements(walk, statement->next);
    if (kind == STATEMENT_IF)
        push_statements(walk, statement->otherwise);
    if (kind == STATEMENT_LOOP)
        push_expression(walk, &statement->loop.step);
    for (uint32_t i = kind == STATEMENT_SWITCH ? statement->selection.cases.count : 0; i-- > 0;)
        push_statements(walk, statement->selection.cases.items[i].body);
    push_statements(walk, statement->body);
    push_expression(walk, &statement->expression);
    if (kind == STATEMENT_LOOP)
        push_statements(walk, statement->loop.before_condition);
}

static void run_tasks(Walk *walk, Visitor *visit, void *user)
{
    while (walk->tasks.count) {
        Task task = walk->tasks.items[--walk->tasks.count];
        if (task.statements && walk->visit_statement)
            walk->visit_statement(user, task.statements);
        if (task.statements)
            push_parts(walk, task.statements);
        else if (visit(user, task.slot))
            for (uint32_t i = (*task.slot)->operand_count; i-- > 0;)
                push_expression(walk, &(*task.slot)->operands[i]);
    }
}

void visit_program(Arena *arena, const Program *program, Visitor *visit, void *user)
{
    Walk walk = {arena};
    FOR_EACH(global, &program->globals) {
        push_expression(&walk, (Expression **)&(*global)->initializer);
        run_tasks(&walk, visit, user);
    }
    FOR_EACH(function, &program->functions) {
        push_statements(&walk, (*function)->is_reached ? (*function)->body : NULL);
        run_tasks(&walk, visit, user);
    }
}

void visit_expression(Arena *arena, Expression **slot, Visitor *visit, void *user)
{
    Walk walk = {arena};
    push_expression(&walk, slot);
    run_tasks(&walk, visit, user);
}

void visit_function(Arena *arena, const Function *function, StatementVisitor *visit_statement, Visitor *visit,
                    void *user)
{
    Walk walk = {arena, visit_statement};
    push_statements(&walk, function->body);
    run_tasks(&walk, visit, user);
}
