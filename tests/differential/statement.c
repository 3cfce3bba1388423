/* Random statements and functions. */
#include "tests/differential/generator.h"

/* The driver's compile time grows with these, and is nearly all of a run's cost. */
enum { STATEMENTS_IN_MAIN = 10, STATEMENTS_IN_FUNCTION = 4, EXPRESSION_DEPTH = 2 };

static void add_random_statement(Generator *generator, Statements *list);

Statement *add_statement(Generator *generator, Statements *list, StatementKind kind, Expression *expression)
{
    Statement *statement = NEW(generator->arena, Statement);
    *statement = (Statement){kind, .expression = expression};
    PUSH(generator->arena, list, statement);
    PUSH(generator->arena, &generator->program->statements, statement);
    return statement;
}

Variable *add_declaration(Generator *generator, Statements *list, const Type *type, Expression *initializer)
{
    Variable *variable = new_variable(generator, type);
    add_statement(generator, list, STATEMENT_DECLARATION, initializer)->variable = variable;
    PUSH(generator->arena, &generator->scope, variable);
    return variable;
}

static void add_assignment(Generator *generator, Statements *list, Variable *variable, Expression *value)
{
    Expression *target = use_of(generator, variable);
    target->is_target = true;
    add_statement(generator, list, STATEMENT_EXPRESSION,
                  new_expression(generator, EXPRESSION_ASSIGNMENT, variable->type, target, value));
}

static Expression *random_value(Generator *generator, const Type *type)
{
    return random_expression(generator, type, EXPRESSION_DEPTH);
}

static Expression *random_condition(Generator *generator)
{
    return random_value(generator, vector_of(generator->program, BOOL, 1));
}

/* Mixes one scalar of the variable into the trace, so that a wrong value reaches a buffer. */
static void observe(Generator *generator, Statements *list, Variable *variable)
{
    Scalar scalar = scalar_at(variable->type, below(generator, variable->type->scalar_count));
    Expression *value =
        random_path(generator, use_of(generator, variable), vector_of(generator->program, scalar, 1), 0);
    if (scalars[scalar].bytes == 8 && scalars[scalar].family & INTEGERS && chance(generator, 50))
        value = binary(generator, value, ">>", literal_of(generator, scalar, 32));
    Expression *scaled = binary(generator, use_of(generator, generator->trace), "*", literal_of(generator, UINT, 31));
    add_assignment(generator, list, generator->trace,
                   binary(generator, scaled, "+", converted(generator, value, UINT)));
}

static void observe_scope(Generator *generator, Statements *list, unsigned first)
{
    for (unsigned i = first; i < generator->scope.count; i++) {
        Variable *variable = generator->scope.items[i];
        if (!variable->initial && !variable->alias)
            observe(generator, list, variable);
    }
}

static void store_trace(Generator *generator, Statements *list)
{
    add_assignment(generator, list, generator->program->blocks[0].members.items[0],
                   use_of(generator, generator->trace));
}

static void add_jump(Generator *generator, Statements *list)
{
    const Function *function = generator->function;
    if (generator->can_continue && chance(generator, 40)) {
        add_statement(generator, list, STATEMENT_CONTINUE, NULL);
    } else if (generator->can_break && chance(generator, 70)) {
        add_statement(generator, list, STATEMENT_BREAK, NULL);
    } else if (function->name) {
        add_statement(generator, list, STATEMENT_RETURN,
                      function->type ? random_value(generator, function->type) : NULL);
    } else if (chance(generator, 20)) { /* Leaving main is rare, because it wastes the rest of the program. */
        store_trace(generator, list);
        add_statement(generator, list, STATEMENT_RETURN, NULL);
    }
}

static void fill_block(Generator *generator, Statements *list, unsigned jump_percent)
{
    unsigned outer = generator->scope.count;
    for (unsigned count = 1 + below(generator, 2); count > 0; count--)
        add_random_statement(generator, list);
    observe_scope(generator, list, outer);
    if (!generator->avoids_jumps && chance(generator, jump_percent)) {
        add_jump(generator, list);
        if (chance(generator, 10))
            add_random_statement(generator, list);
    }
    generator->scope.count = outer;
}

static void add_effect(Generator *generator, Statements *list)
{
    if (generator->narrow_members.count && chance(generator, 25)) {
        Variable *member = PICK(generator, &generator->narrow_members);
        add_assignment(generator, list, member, random_narrowing(generator, member->type, EXPRESSION_DEPTH));
    } else {
        add_statement(generator, list, STATEMENT_EXPRESSION, random_effect(generator, EXPRESSION_DEPTH));
    }
}

static void add_observation(Generator *generator, Statements *list)
{
    observe(generator, list, random_variable(generator, NULL, false));
}

static void add_local(Generator *generator, Statements *list)
{
    const Type *type = PICK(generator, &generator->palette);
    Expression *initializer = chance(generator, 92) ? random_value(generator, type) : NULL;
    Variable *local = add_declaration(generator, list, type, initializer);
    local->is_const = local->read_only = initializer && chance(generator, 12);
}

static void add_call(Generator *generator, Statements *list)
{
    Expression *call =
        generator->functions.count ? random_call(generator, PICK(generator, &generator->functions), 1) : NULL;
    if (call && call->type)
        add_declaration(generator, list, call->type, call);
    else if (call)
        add_statement(generator, list, STATEMENT_EXPRESSION, call);
}

static void add_if(Generator *generator, Statements *list)
{
    Statement *statement = add_statement(generator, list, STATEMENT_IF, random_condition(generator));
    fill_block(generator, &statement->body, 45);
    if (chance(generator, 45))
        fill_block(generator, &statement->otherwise, 25);
}

static void add_switch(Generator *generator, Statements *list)
{
    Expression *any = random_expression(generator, vector_of(generator->program, INT, 1), 1);
    Statement *statement =
        add_statement(generator, list, STATEMENT_SWITCH, binary(generator, any, "&", literal_of(generator, INT, 3)));
    bool could_break = generator->can_break;
    generator->can_break = true;
    unsigned count = 2 + below(generator, 3), first = below(generator, 4),
             default_position = below(generator, count + 1);
    for (unsigned i = 0; i < count; i++) {
        Statement *label = add_statement(generator, &statement->body, STATEMENT_CASE, NULL);
        label->label = i == default_position ? DEFAULT_LABEL : (int)((first + 3 * i) % 4);
        if (chance(generator, 80))
            fill_block(generator, &label->body, 60);
    }
    /* glslc rejects a last label that has no statement. */
    if (LAST(&statement->body)->body.count == 0)
        add_effect(generator, &LAST(&statement->body)->body);
    generator->can_break = could_break;
}

static Expression *increment(Generator *generator, Variable *counter)
{
    Expression *step =
        new_expression(generator, EXPRESSION_POSTFIX_STEP, counter->type, use_of(generator, counter), NULL);
    step->operation = operator_spelled("+");
    step->operands[0]->is_target = true;
    return step;
}

/* Makes a loop of any kind end, with a counter that nothing else writes. The counter is incremented in the loop's
 * header or at the start of its body. */
static void bound_loop(Generator *generator, Statement *loop, Variable *counter)
{
    Expression *step = increment(generator, counter);
    Expression *limit = literal_of(generator, INT, 1 + below(generator, 4));
    if (chance(generator, 20)) {
        loop->expression = loop->kind == STATEMENT_FOR ? NULL : literal_of(generator, BOOL, true);
        Statement *exit = add_statement(generator, &loop->body, STATEMENT_IF, binary(generator, step, ">=", limit));
        add_statement(generator, &exit->body, STATEMENT_BREAK, NULL);
        return;
    }
    loop->step = loop->kind == STATEMENT_FOR ? step : NULL;
    loop->expression = binary(generator, loop->step ? use_of(generator, counter) : step, "<", limit);
    if (chance(generator, 20))
        loop->expression = new_expression(generator, EXPRESSION_AND, loop->expression->type, loop->expression,
                                          random_condition(generator));
    if (loop->step && chance(generator, 25))
        loop->step = new_expression(generator, EXPRESSION_SEQUENCE, step->type, random_effect(generator, 1), step);
}

/* Makes a simple counted loop, which -O can unroll. The counter is incremented in the step, the condition or the body.
 * Now and then the body increments it a second time, so that the loop ends early. */
static void count_loop(Generator *generator, Statement *loop, Variable *counter)
{
    Expression *step = increment(generator, counter), *tested = use_of(generator, counter);
    Expression *limit = generator->counter && chance(generator, 40) ? use_of(generator, generator->counter)
                                                                    : literal_of(generator, INT, below(generator, 5));
    loop->kind = STATEMENT_FOR;
    if (chance(generator, 20))
        tested = step;
    else if (chance(generator, 20))
        add_statement(generator, &loop->body, STATEMENT_EXPRESSION, step);
    else
        loop->step = step;
    if (chance(generator, 25)) {
        Expression *effect = random_effect(generator, 1);
        loop->step = loop->step ? new_expression(generator, EXPRESSION_SEQUENCE, step->type, effect, step) : effect;
    }
    loop->expression = binary(generator, tested, "<", limit);
    if (chance(generator, 15))
        add_assignment(generator,
                       &add_statement(generator, &loop->body, STATEMENT_IF, random_condition(generator))->body, counter,
                       binary(generator, use_of(generator, counter), "+", literal_of(generator, INT, 1)));
}

static void add_loop(Generator *generator, Statements *list)
{
    Expression *zero = literal_of(generator, INT, 0);
    Variable *counter = add_declaration(generator, list, zero->type, zero);
    counter->read_only = true;
    Statement *loop = add_statement(generator, list, STATEMENT_FOR + below(generator, 3), NULL);
    const Generator outer = *generator;
    loop->asks_to_unroll = chance(generator, outer.counter ? 90 : 50);
    bool is_plain = loop->asks_to_unroll && chance(generator, 80);
    (is_plain ? count_loop : bound_loop)(generator, loop, counter);
    generator->counter = loop->asks_to_unroll ? counter : outer.counter;
    generator->avoids_jumps = is_plain && chance(generator, 90);
    generator->can_break = generator->can_continue = true;
    if (chance(generator, 40))
        add_if(generator, &loop->body);
    fill_block(generator, &loop->body, 10);
    generator->can_break = outer.can_break;
    generator->can_continue = outer.can_continue;
    generator->avoids_jumps = outer.avoids_jumps;
    generator->counter = outer.counter;
}

static void add_random_statement(Generator *generator, Statements *list)
{
    /* Once the budget is spent only the first few are drawn, which do not nest. */
    enum { PLAIN_FORMS = 5 };
    static void (*const forms[])(Generator *, Statements *) = {
        add_effect, add_effect, add_effect, add_effect, add_observation, add_local,  add_call,
        add_call,   add_if,     add_if,     add_loop,   add_loop,        add_switch,
    };
    forms[below(generator, generator->statements_left-- > 0 ? COUNT_OF(forms) : PLAIN_FORMS)](generator, list);
}

static void add_parameter(Generator *generator, Function *function)
{
    Variable *parameter = new_variable(generator, PICK(generator, &generator->palette));
    parameter->mode = MODE_IN + below(generator, 3);
    parameter->is_const = parameter->read_only = parameter->mode == MODE_IN && chance(generator, 25);
    if (parameter->mode == MODE_OUT)
        add_assignment(generator, &function->body, parameter, random_expression(generator, parameter->type, 1));
    PUSH(generator->arena, &function->parameters, parameter);
    PUSH(generator->arena, &generator->scope, parameter);
}

Function *add_function(Generator *generator, bool is_main)
{
    Function *function = generator->function = NEW(generator->arena, Function);
    unsigned outer = generator->scope.count;
    add_statement(generator, &generator->program->globals, STATEMENT_FUNCTION, NULL)->function = function;
    if (!is_main) {
        function->name = arena_format(generator->arena, "f%03u", generator->name_count++);
        function->type = chance(generator, 75) ? PICK(generator, &generator->palette) : NULL;
        for (unsigned count = below(generator, MOST_PARTS); count > 0; count--)
            add_parameter(generator, function);
    }
    FOR_EACH(global, &generator->scope)
        if (is_main && (*global)->is_shared)
            add_assignment(generator, &function->body, *global, random_literal(generator, (*global)->type));
    for (unsigned count = is_main ? 3 : 1; count > 0; count--)
        add_local(generator, &function->body);
    for (generator->statements_left = is_main ? STATEMENTS_IN_MAIN : STATEMENTS_IN_FUNCTION;
         generator->statements_left > 0;)
        add_random_statement(generator, &function->body);
    observe_scope(generator, &function->body, is_main ? 0 : outer);
    if (is_main)
        store_trace(generator, &function->body);
    if (function->type)
        function->result = random_value(generator, function->type);
    generator->scope.count = outer;
    return function;
}
