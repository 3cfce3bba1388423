/* Each question, such as "does this variable vary?" or "will this loop stay?", is a node, and an edge leads to what
 * would follow from a yes. All is taken to be known until something that varies reaches it, which settles the circle of
 * a loop that needs its counter and a counter that needs its loop. */
#include "spvgen/analysis/unrolling.h"

#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "spvgen/analysis/tree.h"

enum { KNOWN, VARIES };
typedef uint32_t Doubt;

typedef struct Consequence {
    const struct Consequence *next;
    Doubt doubt;
} Consequence;

typedef struct {
    const Consequence *consequences;
    uint16_t depth; /* of a variable's value: how many constructs are around its declaration */
    bool is_true;
} Question;

/* The questions of a function, counted from its first. Two for each local follow. */
enum { RESULT_VARIES, HOLDS_LOOP, FIRST_LOCAL };
enum { VALUE_VARIES, INDEX_VARIES, QUESTIONS_PER_LOCAL };

typedef struct {
    StatementKind kind;
    Doubt varies;     /* whether, or how often, its body runs */
    Doubt is_refused; /* of a loop: it must stay, whatever its count */
} Construct;

typedef struct {
    const Statement *loop;
    Unrollable unrollable;
    Doubt is_refused;
} MarkedLoop;

typedef struct {
    Arena *arena;
    const InliningPlan *inlining;
    VECTOR(Question) questions;
    VECTOR(Doubt) pending;
    Doubt *functions; /* the first question of each */
    Doubt globals;    /* whether each is indexed by something that varies */
    VECTOR(MarkedLoop) loops;

    Doubt function; /* the one being walked */
    VECTOR(Construct) constructs;
    uint32_t size, barriers, local_count; /* so far */
} Predictor;

static Doubt add_questions(Predictor *predictor, uint32_t count)
{
    RESERVE(predictor->arena, &predictor->questions, count);
    memset(predictor->questions.items + predictor->questions.count, 0, count * sizeof(Question));
    return (predictor->questions.count += count) - count;
}

static bool is_settled(const Predictor *predictor, Doubt doubt)
{
    return predictor->questions.items[doubt].is_true;
}

static void affirm(Predictor *predictor, Doubt doubt)
{
    PUSH(predictor->arena, &predictor->pending, doubt);
    while (predictor->pending.count) {
        Question *question = &predictor->questions.items[predictor->pending.items[--predictor->pending.count]];
        for (const Consequence *next = question->consequences; next; next = next->next)
            PUSH(predictor->arena, &predictor->pending, next->doubt);
        question->is_true = true;
        question->consequences = NULL;
    }
}

static void implies(Predictor *predictor, Doubt cause, Doubt effect)
{
    if (cause == KNOWN || is_settled(predictor, effect))
        return;
    const Consequence **first = &predictor->questions.items[cause].consequences;
    if (is_settled(predictor, cause))
        affirm(predictor, effect);
    else
        *first = arena_copy(predictor->arena, &(Consequence){*first, effect}, sizeof(Consequence));
}

static Doubt either(Predictor *predictor, Doubt first, Doubt second)
{
    if (first == KNOWN || is_settled(predictor, second))
        return second;
    if (second == KNOWN || first == second || is_settled(predictor, first))
        return first;
    Doubt both = add_questions(predictor, 1);
    implies(predictor, first, both);
    implies(predictor, second, both);
    return both;
}

static Doubt about_local(Doubt function, const Variable *local, uint32_t question)
{
    return function + FIRST_LOCAL + local->index * QUESTIONS_PER_LOCAL + question;
}

/* What is written under a condition that varies, varies afterwards. */
static void note_written(Predictor *predictor, Doubt target, Doubt value)
{
    implies(predictor, value, target);
    for (uint32_t depth = predictor->questions.items[target].depth;
         depth < predictor->constructs.count && !is_settled(predictor, target); depth++)
        implies(predictor, predictor->constructs.items[depth].varies, target);
}

static void note_assigned(Predictor *predictor, const Expression *target, Doubt value)
{
    const Expression *root = storage_root(target);
    if (root->kind == EXPRESSION_VARIABLE && !root->variable->is_global)
        note_written(predictor, about_local(predictor->function, root->variable, VALUE_VARIES), value);
}

static void note_index(Predictor *predictor, const Expression *indexed, Doubt index)
{
    const Expression *root = storage_root(indexed);
    if (root->kind == EXPRESSION_VARIABLE && indexed->type->kind != TYPE_VECTOR)
        implies(predictor, index,
                root->variable->is_global ? predictor->globals + root->variable->index
                                          : about_local(predictor->function, root->variable, INDEX_VARIES));
}

/* Keeps the innermost loop, and so those around it. */
static void refuse_loop(Predictor *predictor, Doubt cause)
{
    uint32_t depth = predictor->constructs.count;
    while (depth && predictor->constructs.items[depth - 1].kind != STATEMENT_LOOP)
        depth--;
    if (depth)
        implies(predictor, cause, predictor->constructs.items[depth - 1].is_refused);
}

static void note_inner_loop(Predictor *predictor, Doubt stays)
{
    refuse_loop(predictor, stays);
    implies(predictor, stays, predictor->function + HOLDS_LOOP);
}

static Doubt predict_value(Predictor *predictor, const Expression *expression);

static Doubt predict_call(Predictor *predictor, const Expression *call)
{
    const Summary *summary = &predictor->inlining->summaries[call->function->index];
    Doubt callee = predictor->functions[call->function->index];
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Variable *parameter = call->function->locals.items[i];
        Doubt argument = predict_value(predictor, call->operands[i]);
        if (summary->is_inlined)
            implies(predictor, argument, about_local(callee, parameter, VALUE_VARIES));
        if (parameter->qualifiers.storage != QUALIFIER_in)
            note_assigned(predictor, call->operands[i], VARIES);
    }
    if (!summary->is_inlined)
        return VARIES;
    predictor->size += summary->size;
    note_inner_loop(predictor, callee + HOLDS_LOOP);
    return callee + RESULT_VARIES;
}

static bool is_barrier(const Expression *call)
{
    const Step *step = &step_rows[call->builtin->row->steps];
    return step->kind == STEP_OPERATION && choose_operation(step, call) == SpvOpControlBarrier;
}

static Doubt predict_operation(Predictor *predictor, const Expression *expression)
{
    ExpressionKind kind = expression->kind;
    Doubt all = expression->operand_count && kind != EXPRESSION_LENGTH ? KNOWN : VARIES, last = KNOWN;
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        last = predict_value(predictor, expression->operands[i]);
        all = either(predictor, all, last);
        if (kind == EXPRESSION_BUILTIN && i < expression->builtin->row->parameter_count &&
            builtin_parameter(expression, i)->modifiers & (PARAMETER_OUT | PARAMETER_REFERENCE))
            note_assigned(predictor, expression->operands[i], all = VARIES);
    }
    if (kind == EXPRESSION_INDEX)
        note_index(predictor, expression->operands[0], last);
    else if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POST_ASSIGN)
        note_assigned(predictor, expression->operands[0], all);
    else if (kind == EXPRESSION_BUILTIN && expression->type == VOID_TYPE)
        predictor->barriers += is_barrier(expression);
    return all;
}

/* A global that only lacks its 'const' is as good as a constant. */
static Doubt predict_variable(const Predictor *predictor, const Variable *variable)
{
    if (!variable->is_global)
        return about_local(predictor->function, variable, VALUE_VARIES);
    bool is_fixed =
        !variable->is_assigned && variable->initializer && variable->initializer->constness == CONSTNESS_CONSTANT;
    return is_fixed && is_promoted_global(predictor->inlining, variable) ? KNOWN : VARIES;
}

/* A chain of operators leans left as far as it is long, so that side is followed in a loop. */
static Doubt predict_value(Predictor *predictor, const Expression *expression)
{
    Doubt rest = KNOWN;
    for (; expression && !expression->constness && is_chain_link(expression); expression = expression->operands[0]) {
        predictor->size++;
        rest = either(predictor, rest, predict_value(predictor, expression->operands[1]));
    }
    if (!expression || expression->constness)
        return expression && expression->constness == CONSTNESS_SPECIALIZED ? VARIES : rest;
    predictor->size++;
    if (expression->kind == EXPRESSION_VARIABLE)
        return either(predictor, rest, predict_variable(predictor, expression->variable));
    return either(predictor, rest,
                  (expression->kind == EXPRESSION_CALL ? predict_call : predict_operation)(predictor, expression));
}

static void predict_statements(Predictor *predictor, const Statement *statements);

static void predict_loop(Predictor *predictor, const Statement *loop)
{
    const Counting *counting = find_counting(predictor->arena, predictor->inlining, loop, predictor->local_count);
    Doubt stays = counting ? add_questions(predictor, 2) : VARIES, is_refused = counting ? stays + 1 : VARIES;
    uint32_t earlier_size = predictor->size, earlier_barriers = predictor->barriers;
    implies(predictor, is_refused, stays);
    note_inner_loop(predictor, stays);
    PUSH(predictor->arena, &predictor->constructs, (Construct){STATEMENT_LOOP, stays, is_refused});
    predict_statements(predictor, loop->loop.before_condition);
    implies(predictor, predict_value(predictor, loop->expression), stays);
    predict_statements(predictor, loop->body);
    predict_value(predictor, loop->loop.step);
    predictor->constructs.count--;
    /* A reduction over shared memory spends its time at its barriers, and copies would only make it large. */
    if (counting && counting->scales_counter && predictor->barriers != earlier_barriers)
        affirm(predictor, is_refused);
    if (counting)
        PUSH(predictor->arena, &predictor->loops,
             (MarkedLoop){loop, {counting, predictor->size - earlier_size + 1}, is_refused});
}

/* An else-if chain is followed in a loop. */
static void predict_selection(Predictor *predictor, const Statement *statement)
{
    uint32_t depth = predictor->constructs.count;
    PUSH(predictor->arena, &predictor->constructs,
         (Construct){statement->kind, statement->kind == STATEMENT_IF ? KNOWN : VARIES});
    for (;; statement = statement->otherwise) {
        Doubt condition = predict_value(predictor, statement->expression);
        predictor->constructs.items[depth].varies =
            either(predictor, predictor->constructs.items[depth].varies, condition);
        predict_statements(predictor, statement->body);
        if (statement->kind != STATEMENT_IF || !is_else_if(statement->otherwise))
            break;
    }
    if (statement->kind == STATEMENT_IF)
        predict_statements(predictor, statement->otherwise);
    for (uint32_t i = 0; statement->kind == STATEMENT_SWITCH && i < statement->selection.cases.count; i++)
        predict_statements(predictor, statement->selection.cases.items[i].body);
    predictor->constructs.count--;
}

static bool breaks_from_switch(const Predictor *predictor)
{
    const Construct *construct = &LAST(&predictor->constructs);
    while (construct->kind == STATEMENT_IF)
        construct--;
    return construct->kind == STATEMENT_SWITCH;
}

static void predict_simple_statement(Predictor *predictor, const Statement *statement)
{
    StatementKind kind = statement->kind;
    Doubt value = predict_value(predictor, statement->expression);
    if (kind == STATEMENT_DECLARE && !statement->variable->constness) {
        Doubt local = about_local(predictor->function, statement->variable, VALUE_VARIES);
        predictor->questions.items[local].depth = (uint16_t)predictor->constructs.count;
        predictor->local_count = statement->variable->index + 1;
        implies(predictor, value, local);
    } else if (kind == STATEMENT_RETURN) {
        note_written(predictor, predictor->function + RESULT_VARIES, value);
    }
    if (kind == STATEMENT_RETURN || kind == STATEMENT_CONTINUE ||
        (kind == STATEMENT_BREAK && !breaks_from_switch(predictor)))
        refuse_loop(predictor, VARIES);
    predict_statements(predictor, statement->body);
}

static void predict_statements(Predictor *predictor, const Statement *statements)
{
    for (const Statement *statement = statements; statement; statement = statement->next) {
        predictor->size++;
        if (statement->kind == STATEMENT_LOOP && !is_loop_in_name_only(statement))
            predict_loop(predictor, statement);
        else if (statement->kind == STATEMENT_LOOP)
            predict_statements(predictor, statement->loop.tests_last ? statement->body : NULL);
        else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_SWITCH)
            predict_selection(predictor, statement);
        else
            predict_simple_statement(predictor, statement);
    }
}

/* Floats seldom count or index, and leaving them out keeps the graph small. */
static Doubt add_function(Predictor *predictor, const Function *function, const FunctionUsage *usage)
{
    Doubt first = add_questions(predictor, FIRST_LOCAL + function->locals.count * QUESTIONS_PER_LOCAL);
    FOR_EACH(entry, &function->locals) {
        const Variable *local = *entry;
        Doubt value = about_local(first, local, VALUE_VARIES);
        const Type *element = without_arrays(local->type);
        predictor->questions.items[value].is_true =
            !is_numeric(element) || is_float(element->scalar) ||
            usage->addresses[local->index] & ADDRESS_FOR_ARGUMENT ||
            (local->is_parameter && !predictor->inlining->summaries[function->index].is_inlined);
        if (usage->addresses[local->index])
            implies(predictor, about_local(first, local, INDEX_VARIES), value);
    }
    return first;
}

static void free_arrays(const Predictor *predictor, const Program *program, Usage *usage)
{
    for (uint32_t i = 0; i < program->globals.count; i++)
        if (!is_settled(predictor, predictor->globals + i))
            usage->addresses[i] &= ~ADDRESS_FOR_INDEX;
    FOR_EACH(function, &program->functions) {
        Doubt first = predictor->functions[(*function)->index];
        for (uint32_t i = 0; first && i < (*function)->locals.count; i++)
            if (!is_settled(predictor, about_local(first, (*function)->locals.items[i], INDEX_VARIES)))
                usage->functions[(*function)->index].addresses[i] &= ~ADDRESS_FOR_INDEX;
    }
}

Map plan_unrolling(Arena *arena, const Program *program, const InliningPlan *inlining, Usage *usage, bool frees_arrays)
{
    Predictor predictor = {arena, inlining, .functions = NEW_ARRAY(arena, Doubt, program->functions.count)};
    add_questions(&predictor, VARIES + 1);
    predictor.questions.items[VARIES].is_true = true;
    predictor.globals = add_questions(&predictor, program->globals.count);
    FOR_EACH(function, &program->functions)
        if ((*function)->is_reached)
            predictor.functions[(*function)->index] =
                add_function(&predictor, *function, &usage->functions[(*function)->index]);
    predictor.function = add_questions(&predictor, FIRST_LOCAL);
    FOR_EACH(global, &program->globals)
        predict_value(&predictor, (*global)->initializer);
    FOR_EACH(function, &program->functions) {
        predictor.function = predictor.functions[(*function)->index];
        predictor.local_count = (*function)->parameter_count;
        predict_statements(&predictor, predictor.function ? (*function)->body : NULL);
    }

    if (frees_arrays)
        free_arrays(&predictor, program, usage);
    Map loops = {0};
    FOR_EACH(marked, &predictor.loops)
        if (!is_settled(&predictor, marked->is_refused))
            map_store(arena, &loops, (MapKey){(uintptr_t)marked->loop, 0}, &marked->unrollable);
    return loops;
}
