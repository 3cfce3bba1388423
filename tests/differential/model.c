/* Runs a program by walking its tree. A value is an array of numbers, one for each scalar, and a place (an l-value) is
 * an array of pointers to cells.
 *
 * GLSL fixes the order of a call's arguments, of the two sides of an assignment, and of && || ?: and the comma. To
 * catch a dependence on any other order, every access is logged, and no operand may write a cell that a sibling operand
 * reads or writes. So `i + i++` is a fault, and `f(i, i++)` is not. */
#include "tests/differential/model.h"

/* A float of greater magnitude is a fault. Within these bounds the product of any two is exact: 2048 * 2048 fits in the
 * 24 bits of a float's significand, and 45 * 45 in the 11 of a half's. */
enum { LARGEST_FLOAT = 2048, LARGEST_FLOAT16 = 45, MOST_ITERATIONS = 16 };

typedef struct {
    const Cell *cell;
    bool writes;
} Access;

typedef struct {
    Arena *arena;
    VECTOR(Access) log;
    const Number *returned;
    Fault *fault;
    jmp_buf stop;
} Model;

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static const Number *evaluate(Model *model, Expression *expression);
static Flow execute_all(Model *model, const Statements *statements);

static void require(Model *model, bool holds, Expression *culprit)
{
    if (holds)
        return;
    *model->fault = (Fault){.expression = culprit};
    longjmp(model->stop, 1);
}

/* The log's entries from `start` to `middle`, and those after `middle`, are two groups that GLSL may run in either
 * order. It is a fault if one group writes a cell that the other accesses. */
static void require_independent(Model *model, unsigned start, unsigned middle, Expression *culprit)
{
    const Access *log = model->log.items;
    for (unsigned i = start; i < middle; i++)
        for (unsigned j = middle; j < model->log.count; j++)
            require(model, log[i].cell != log[j].cell || !(log[i].writes || log[j].writes), culprit);
}

static Number *new_value(Model *model, const Type *type)
{
    return NEW_ARRAY(model->arena, Number, type->scalar_count);
}

/* A NULL value leaves the cells undefined. */
static Cell *new_cells(Model *model, const Type *type, const Number *value)
{
    Cell *cells = NEW_ARRAY(model->arena, Cell, type->scalar_count);
    for (unsigned i = 0; value && i < type->scalar_count; i++)
        cells[i] = (Cell){value[i], true};
    return cells;
}

static Cell **place_of(Model *model, const Type *type, Cell *cells)
{
    Cell **place = NEW_ARRAY(model->arena, Cell *, type->scalar_count);
    for (unsigned i = 0; i < type->scalar_count; i++)
        place[i] = &cells[i];
    return place;
}

static const Number *load(Model *model, Cell **place, const Type *type, Expression *culprit)
{
    Number *value = new_value(model, type);
    for (unsigned i = 0; i < type->scalar_count; i++) {
        require(model, place[i]->defined, culprit);
        PUSH(model->arena, &model->log, (Access){place[i], false});
        value[i] = place[i]->number;
    }
    return value;
}

static void store(Model *model, Cell **place, const Type *type, const Number *value)
{
    for (unsigned i = 0; i < type->scalar_count; i++) {
        PUSH(model->arena, &model->log, (Access){place[i], true});
        *place[i] = (Cell){value[i], true};
    }
}

static Cell **locate(Model *model, Expression *expression)
{
    const Type *type = expression->type;
    const Variable *variable = expression->variable;
    if (variable)
        return place_of(model, type, variable->alias ? variable->alias->cells : variable->cells);
    if (expression->kind < EXPRESSION_INDEX || expression->kind > EXPRESSION_SWIZZLE)
        return place_of(model, type, new_cells(model, type, evaluate(model, expression)));

    unsigned start = model->log.count;
    Cell **whole = locate(model, expression->operands[0]);
    if (expression->kind == EXPRESSION_INDEX) {
        unsigned middle = model->log.count;
        Number index = *evaluate(model, expression->operands[1]);
        require_independent(model, start, middle, expression->operands[1]);
        return whole + index * type->scalar_count;
    }
    if (expression->kind == EXPRESSION_MEMBER) {
        for (unsigned i = 0; i < expression->picks[0]; i++)
            whole += expression->operands[0]->type->parts[i]->scalar_count;
        return whole;
    }
    Cell **place = NEW_ARRAY(model->arena, Cell *, type->scalar_count);
    for (unsigned i = 0; i < type->scalar_count; i++)
        place[i] = whole[expression->picks[i]];
    return place;
}

static const Number *evaluate_place(Model *model, Expression *expression)
{
    unsigned start = model->log.count;
    Cell **place = locate(model, expression);
    unsigned middle = model->log.count;
    const Number *value = load(model, place, expression->type, expression);
    require_independent(model, start, middle, expression);
    return value;
}

static const Number **evaluate_unordered(Model *model, Expression *expression)
{
    const Number **values = NEW_ARRAY(model->arena, const Number *, MOST_PARTS);
    for (unsigned i = 0, start = model->log.count; i < expression->operand_count; i++) {
        unsigned middle = model->log.count;
        values[i] = evaluate(model, expression->operands[i]);
        require_independent(model, start, middle, expression);
    }
    return values;
}

static Number fit(Model *model, Scalar scalar, Number number, Expression *culprit)
{
    Number largest = scalar == FLOAT16 ? LARGEST_FLOAT16 : LARGEST_FLOAT;
    require(model, scalars[scalar].family != FLOATS || (number >= -largest && number <= largest), culprit);
    return wrap(scalar, number);
}

static const Number *evaluate_literal(Model *model, Expression *expression)
{
    (void)model;
    return expression->numbers;
}

static const Number *evaluate_constructor(Model *model, Expression *expression)
{
    const Number **operands = evaluate_unordered(model, expression);
    Number *value = new_value(model, expression->type);
    unsigned filled = 0;
    for (unsigned i = 0; i < expression->operand_count; i++) {
        const Type *part = expression->operands[i]->type;
        for (unsigned j = 0; j < part->scalar_count; j++, filled++) {
            Scalar to = scalar_at(expression->type, filled);
            value[filled] = fit(model, to, operands[i][j], expression);
            bool truncates = scalars[scalar_at(part, j)].family == FLOATS && scalars[to].family & INTEGERS;
            require(model, !truncates || value[filled] == operands[i][j], expression);
        }
    }
    while (filled < expression->type->scalar_count)
        value[filled++] = value[0];
    return value;
}

/* `right` is NULL for ++ and --, which use 1, and for a unary operator. */
static const Number *apply(Model *model, Expression *expression, const Number *left, const Number *right)
{
    const Operator *operation = expression->operation;
    bool is_unsigned = scalars[expression->operands[0]->type->scalar].family == UNSIGNED;
    Number *value = new_value(model, expression->type);
    for (unsigned i = 0; i < expression->type->scalar_count; i++) {
        require(model, !(operation->traits & NEEDS_POSITIVE) || is_unsigned || left[i] >= 0, expression);
        Number b = right ? right[expression->operands[1]->type->kind == TYPE_SCALAR ? 0 : i] : 1;
        value[i] = fit(model, expression->type->scalar, operation->apply(left[i], b, is_unsigned), expression);
    }
    return value;
}

static const Number *evaluate_operator(Model *model, Expression *expression)
{
    const Number **operands = evaluate_unordered(model, expression);
    return apply(model, expression, operands[0], operands[1]);
}

/* A vector on the left is one row, and on the right one column. */
static const Number *evaluate_product(Model *model, Expression *expression)
{
    const Number **operands = evaluate_unordered(model, expression);
    unsigned inner = expression->inner_size, rows = expression->operands[0]->type->scalar_count / inner;
    Number *value = new_value(model, expression->type);
    for (unsigned i = 0; i < expression->type->scalar_count; i++) {
        for (unsigned k = 0; k < inner; k++)
            value[i] += operands[0][k * rows + i % rows] * operands[1][i / rows * inner + k];
        fit(model, FLOAT, value[i], expression);
    }
    return value;
}

static const Number *evaluate_equal(Model *model, Expression *expression)
{
    const Number **operands = evaluate_unordered(model, expression);
    size_t size = expression->operands[0]->type->scalar_count * sizeof(Number);
    Number *value = new_value(model, expression->type);
    *value = (memcmp(operands[0], operands[1], size) != 0) == expression->negated;
    return value;
}

static const Number *evaluate_in_order(Model *model, Expression *expression)
{
    const Number *first = evaluate(model, expression->operands[0]);
    if (expression->kind == (*first ? EXPRESSION_OR : EXPRESSION_AND))
        return first;
    return evaluate(model, expression->operands[expression->kind == EXPRESSION_CONDITIONAL && !*first ? 2 : 1]);
}

/* A compound assignment may read its target before or after its right side runs. */
static const Number *evaluate_assignment(Model *model, Expression *expression)
{
    Cell **place = locate(model, expression->operands[0]);
    unsigned start = model->log.count;
    bool is_compound = expression->operation, is_step = is_compound && !expression->operands[1];
    const Number *old = is_compound ? load(model, place, expression->type, expression) : NULL;
    unsigned middle = model->log.count;
    const Number *value = is_step ? NULL : evaluate(model, expression->operands[1]);
    require_independent(model, start, middle, expression);
    if (is_compound)
        value = apply(model, expression, old, value);
    store(model, place, expression->type, value);
    return expression->kind == EXPRESSION_POSTFIX_STEP ? old : value;
}

/* GLSL 4.60, 6.1.1: arguments are evaluated from left to right, and copied back in any order. */
static const Number *evaluate_call(Model *model, Expression *call)
{
    Variable **parameters = call->function->parameters.items;
    Cell **places[MOST_PARTS] = {0};
    const Number *values[MOST_PARTS] = {0};
    unsigned count = call->operand_count;
    for (unsigned i = 0; i < count; i++) {
        if (parameters[i]->mode & MODE_OUT)
            places[i] = locate(model, call->operands[i]);
        if (parameters[i]->mode & MODE_IN)
            values[i] =
                places[i] ? load(model, places[i], parameters[i]->type, call) : evaluate(model, call->operands[i]);
    }
    for (unsigned i = 0; i < count; i++)
        parameters[i]->cells = new_cells(model, parameters[i]->type, values[i]);
    if (execute_all(model, &call->function->body) != FLOW_RETURN && call->function->result)
        model->returned = evaluate(model, call->function->result);
    for (unsigned i = 0, start = model->log.count; i < count; i++) {
        const Type *type = parameters[i]->type;
        unsigned middle = model->log.count;
        if (places[i])
            store(model, places[i], type, load(model, place_of(model, type, parameters[i]->cells), type, call));
        require_independent(model, start, middle, call);
    }
    return model->returned;
}

static const Number *evaluate(Model *model, Expression *expression)
{
    static const Number *(*const evaluators[])(Model *, Expression *) = {
        [EXPRESSION_LITERAL] = evaluate_literal,
        [EXPRESSION_VARIABLE] = evaluate_place,
        [EXPRESSION_INDEX] = evaluate_place,
        [EXPRESSION_MEMBER] = evaluate_place,
        [EXPRESSION_SWIZZLE] = evaluate_place,
        [EXPRESSION_CONSTRUCTOR] = evaluate_constructor,
        [EXPRESSION_IMPLICIT_CONVERSION] = evaluate_constructor,
        [EXPRESSION_OPERATOR] = evaluate_operator,
        [EXPRESSION_PRODUCT] = evaluate_product,
        [EXPRESSION_EQUAL] = evaluate_equal,
        [EXPRESSION_AND] = evaluate_in_order,
        [EXPRESSION_OR] = evaluate_in_order,
        [EXPRESSION_CONDITIONAL] = evaluate_in_order,
        [EXPRESSION_SEQUENCE] = evaluate_in_order,
        [EXPRESSION_ASSIGNMENT] = evaluate_assignment,
        [EXPRESSION_PREFIX_STEP] = evaluate_assignment,
        [EXPRESSION_POSTFIX_STEP] = evaluate_assignment,
        [EXPRESSION_CALL] = evaluate_call,
    };
    return evaluators[expression->kind](model, expression);
}

static Flow execute_loop(Model *model, Statement *loop)
{
    for (unsigned iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        bool tests = loop->expression && (iteration > 0 || loop->kind != STATEMENT_DO);
        if (tests && !*evaluate(model, loop->expression))
            return FLOW_ON;
        Flow flow = execute_all(model, &loop->body);
        if (flow == FLOW_BREAK || flow == FLOW_RETURN)
            return flow == FLOW_BREAK ? FLOW_ON : flow;
        if (loop->step)
            evaluate(model, loop->step);
    }
    *model->fault = (Fault){.loop = loop};
    longjmp(model->stop, 1);
}

static Flow execute_switch(Model *model, const Statement *statement, Number selector)
{
    Statements rest = {0};
    for (unsigned i = 0; i < statement->body.count; i++) {
        const Statement *label = statement->body.items[i];
        if (!label->removed && (label->label == selector || (label->label == DEFAULT_LABEL && !rest.items)))
            rest = (Statements){statement->body.items + i, statement->body.count - i};
    }
    Flow flow = execute_all(model, &rest);
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static Flow execute(Model *model, Statement *statement)
{
    if (statement->kind >= STATEMENT_FOR && statement->kind <= STATEMENT_DO)
        return execute_loop(model, statement);
    const Number *value = statement->expression ? evaluate(model, statement->expression) : NULL;
    switch (statement->kind) {
    case STATEMENT_DECLARATION:
        statement->variable->cells = new_cells(model, statement->variable->type, value);
        return FLOW_ON;
    case STATEMENT_IF:
        return execute_all(model, value && *value ? &statement->body : &statement->otherwise);
    case STATEMENT_SWITCH:
        return execute_switch(model, statement, value ? *value : 0);
    case STATEMENT_BREAK:
        return FLOW_BREAK;
    case STATEMENT_CONTINUE:
        return FLOW_CONTINUE;
    case STATEMENT_RETURN:
        model->returned = value;
        return FLOW_RETURN;
    default:
        return execute_all(model, &statement->body);
    }
}

static Flow execute_all(Model *model, const Statements *statements)
{
    Flow flow = FLOW_ON;
    for (unsigned i = 0; i < statements->count && flow == FLOW_ON; i++)
        if (!statements->items[i]->removed)
            flow = execute(model, statements->items[i]);
    return flow;
}

static void initialize(Model *model, const Variables *variables)
{
    FOR_EACH(variable, variables)
        (*variable)->cells = new_cells(model, (*variable)->type, (*variable)->initial);
}

bool run_model(Program *program, Fault *fault)
{
    Model model = {program->arena, .fault = fault};
    if (setjmp(model.stop))
        return false;
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        initialize(&model, &program->blocks[i].members);
    initialize(&model, &program->specialization_constants);
    execute_all(&model, &program->globals);
    execute_all(&model, &program->main->body);
    return true;
}
