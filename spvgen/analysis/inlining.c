#include "spvgen/analysis/inlining.h"

#include "spvgen/analysis/promotion.h"
#include "spvgen/analysis/tree.h"

/* Drivers make worse code of calls, and take longer over it, so -O inlines whatever the module's budget for extra
 * copies allows. Past that, and with -Os, only functions that are small or have one call are inlined, which keeps the
 * module linear in the source. Lowering recurses into an inlined body, so its depth is bounded too, as is its size,
 * lest a phi of its returns grow too long for an instruction. */
enum { MOST_COPIED_NODES = 100000, SMALL_FOR_SPEED = 100, SMALL_FOR_SIZE = 20 };
enum { MOST_INLINED_DEPTH = 96, MOST_INLINED_SIZE = 30000 };

typedef struct {
    uint32_t first, end;
} CallSpan;

typedef VECTOR(const Function *) FunctionList;

typedef struct {
    Context *context;
    const Usage *usage;
    InliningPlan *plan;
    FunctionList reached;
    Summary *summary; /* of the function being walked */
    bool is_in_continue;
    uint64_t copied_nodes;
} Planner;

static Summary *summary_of(const InliningPlan *plan, const Function *function)
{
    return &plan->summaries[function->index];
}

static GlobalSet global_bit(const InliningPlan *plan, const Variable *variable)
{
    uint32_t number = variable->is_global ? plan->candidate_numbers[variable->index] : 0;
    return number ? (GlobalSet)1 << (number - 1) : 0;
}

bool is_promoted_global(const InliningPlan *plan, const Variable *variable)
{
    return plan->promoted & global_bit(plan, variable);
}

static void choose_candidates(const Context *context, const Program *program, const Usage *usage, InliningPlan *plan)
{
    FOR_EACH(entry, &program->globals) {
        const Variable *variable = *entry;
        if (variable->storage_class != SpvStorageClassPrivate || variable->constness || variable->builtin ||
            !is_promotable(context, variable, usage->addresses[variable->index] & ADDRESS_FOR_ARGUMENT) ||
            plan->candidate_count == MOST_PROMOTED_GLOBALS)
            continue;
        plan->candidates[plan->candidate_count++] = variable;
        plan->candidate_numbers[variable->index] = (uint8_t)plan->candidate_count;
    }
}

static void note_node(Planner *planner, uint32_t depth)
{
    planner->summary->size++;
    if (depth > planner->summary->depth)
        planner->summary->depth = depth;
}

static void note_use(Planner *planner, const Variable *variable)
{
    planner->summary->used |= global_bit(planner->plan, variable);
    planner->summary->uses_specialized_array |=
        variable->storage_class == SpvStorageClassPrivate && variable->type->contains & CONTAINS_SPECIALIZED_SIZE;
}

/* A callback is an operand of an instruction, so it must remain a function. */
static void note_call(Planner *planner, const Function *callee, bool is_callback)
{
    Summary *summary = summary_of(planner->plan, callee);
    if (!callee->body)
        return;
    PUSH(planner->context->arena, &planner->plan->calls, (CallNote){callee, planner->is_in_continue});
    if (!summary->call_count++ && !summary->is_root)
        PUSH(planner->context->arena, &planner->reached, callee);
    summary->unordered_calls++;
    summary->is_root |= is_callback;
}

/* The first operand is followed in a loop, because a chain of operators leans that way. */
static void walk_expression(Planner *planner, const Expression *expression, uint32_t depth)
{
    while (expression && expression->constness != CONSTNESS_CONSTANT) {
        note_node(planner, depth);
        if (expression->kind == EXPRESSION_VARIABLE)
            note_use(planner, expression->variable);
        else if (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_FUNCTION)
            note_call(planner, expression->function, expression->kind == EXPRESSION_FUNCTION);
        else if (expression->kind == EXPRESSION_BUILTIN && expression->builtin->row->traits & TRAIT_terminates)
            planner->summary->has_control = true;
        for (uint32_t i = 1; i < expression->operand_count; i++)
            walk_expression(planner, expression->operands[i], depth + 1);
        const Expression *first = expression->operand_count ? expression->operands[0] : NULL;
        depth += first && !(is_chain_link(expression) && is_chain_link(first));
        expression = first;
    }
}

static void walk_statements(Planner *planner, const Statement *statements, uint32_t depth, bool is_tail);

static void walk_loop(Planner *planner, const Statement *loop, uint32_t depth)
{
    InliningPlan *plan = planner->plan;
    CallSpan span = {plan->calls.count, 0};
    walk_statements(planner, loop->loop.before_condition, depth, false);
    walk_statements(planner, loop->body, depth, false);
    planner->is_in_continue = loop->loop.tests_last;
    walk_expression(planner, loop->expression, depth);
    planner->is_in_continue = true;
    walk_expression(planner, loop->loop.step, depth);
    planner->is_in_continue = false;
    span.end = plan->calls.count;
    if (span.end > span.first && plan->candidate_count)
        map_store(planner->context->arena, &plan->loop_calls, (MapKey){(uintptr_t)loop, 0},
                  arena_copy(planner->context->arena, &span, sizeof span));
}

/* `is_tail` says that the function ends when the statement does. */
static void walk_statement(Planner *planner, const Statement *statement, uint32_t depth, bool is_tail)
{
    StatementKind kind = statement->kind;
    note_node(planner, depth);
    planner->summary->has_control |= kind >= STATEMENT_IF && kind != STATEMENT_RETURN;
    planner->summary->returns_early |= kind == STATEMENT_RETURN && !is_tail;
    if (kind == STATEMENT_LOOP) {
        walk_loop(planner, statement, depth + 1);
        return;
    }
    for (; kind == STATEMENT_IF && is_else_if(statement->otherwise); statement = statement->otherwise) {
        walk_expression(planner, statement->expression, depth + 1);
        walk_statements(planner, statement->body, depth + 1, is_tail);
    }
    walk_expression(planner, statement->expression, depth + 1);
    walk_statements(planner, statement->body, depth + 1, is_tail);
    if (kind == STATEMENT_IF)
        walk_statements(planner, statement->otherwise, depth + 1, is_tail);
    for (uint32_t i = 0; kind == STATEMENT_SWITCH && i < statement->selection.cases.count; i++)
        walk_statements(planner, statement->selection.cases.items[i].body, depth + 1, false);
}

static void walk_statements(Planner *planner, const Statement *statements, uint32_t depth, bool is_tail)
{
    for (const Statement *statement = statements; statement; statement = statement->next)
        walk_statement(planner, statement, depth, is_tail && !statement->next);
}

static void summarize(Planner *planner, const Program *program, const Function *function)
{
    InliningPlan *plan = planner->plan;
    Summary *summary = planner->summary = summary_of(plan, function);
    summary->first_call = plan->calls.count;
    summary->size = function->locals.count;
    for (uint32_t i = 0; function == program->main && i < program->globals.count; i++)
        walk_expression(planner, program->globals.items[i]->initializer, 0);
    walk_statements(planner, function->body, 0, true);
    summary->end_call = plan->calls.count;
    FOR_EACH(variable, &planner->usage->functions[function->index].writes)
        summary->written |= global_bit(plan, *variable);
}

/* Each function comes after all that call it. */
static FunctionList order_callers_first(Planner *planner)
{
    const InliningPlan *plan = planner->plan;
    FunctionList order = {0};
    RESERVE(planner->context->arena, &order, planner->reached.count);
    FOR_EACH(function, &planner->reached)
        if (!summary_of(plan, *function)->call_count)
            order.items[order.count++] = *function;
    for (uint32_t i = 0; i < order.count; i++) {
        const Summary *caller = summary_of(plan, order.items[i]);
        for (uint32_t j = caller->first_call; j < caller->end_call; j++) {
            const CallNote *call = &plan->calls.items[j];
            Summary *callee = summary_of(plan, call->callee);
            callee->runs_in_continue |= call->is_in_continue || caller->runs_in_continue;
            if (!--callee->unordered_calls)
                order.items[order.count++] = call->callee;
        }
    }
    return order;
}

static void absorb_callees(const InliningPlan *plan, Summary *summary)
{
    uint32_t own_depth = summary->depth;
    for (uint32_t i = summary->first_call; i < summary->end_call; i++) {
        const Summary *callee = summary_of(plan, plan->calls.items[i].callee);
        summary->used |= callee->used;
        summary->written |= callee->written;
        summary->uses_specialized_array |= callee->uses_specialized_array;
        if (!callee->is_inlined)
            continue;
        summary->size += callee->size;
        if (own_depth + callee->depth > summary->depth)
            summary->depth = own_depth + callee->depth;
    }
}

/* SPIR-V, 2.11.3: every path through a continue construct reaches its back edge, so nothing may end in one. */
static bool can_inline(const Function *function, const Summary *summary)
{
    return !summary->is_root && function->control != SpvFunctionControlDontInlineMask &&
           summary->depth <= MOST_INLINED_DEPTH && summary->size <= MOST_INLINED_SIZE &&
           !(summary->runs_in_continue && (summary->has_control || summary->returns_early));
}

static bool pay_for_copies(Planner *planner, const Summary *summary)
{
    bool is_for_size = planner->context->options.optimization == OPTIMIZE_SIZE;
    uint64_t total = planner->copied_nodes + (uint64_t)summary->size * (summary->call_count - 1);
    if (summary->call_count == 1 || summary->size <= (is_for_size ? SMALL_FOR_SIZE : SMALL_FOR_SPEED))
        return true;
    if (is_for_size || total > MOST_COPIED_NODES)
        return false;
    planner->copied_nodes = total;
    return true;
}

InliningPlan *plan_inlining(Context *context, const Program *program, const Usage *usage)
{
    InliningPlan *plan = NEW(context->arena, InliningPlan);
    plan->summaries = NEW_ARRAY(context->arena, Summary, program->functions.count);
    plan->candidate_numbers = NEW_ARRAY(context->arena, uint8_t, program->globals.count);
    choose_candidates(context, program, usage, plan);
    if (program->functions.count == 1) { /* as in most small shaders */
        plan->promoted = ~(GlobalSet)0;
        return plan;
    }

    Planner planner = {.context = context, .usage = usage, .plan = plan};
    FOR_EACH(function, &program->functions)
        if (*function == program->main || (context->options.keep_uncalled && (*function)->body)) {
            summary_of(plan, *function)->is_root = true;
            PUSH(context->arena, &planner.reached, *function);
        }
    for (uint32_t i = 0; i < planner.reached.count; i++)
        summarize(&planner, program, planner.reached.items[i]);

    FunctionList order = order_callers_first(&planner);
    plan->promoted = ~(GlobalSet)0;
    while (order.count) {
        const Function *function = order.items[--order.count];
        Summary *summary = summary_of(plan, function);
        absorb_callees(plan, summary);
        summary->is_inlined = can_inline(function, summary) && pay_for_copies(&planner, summary);
        if (!summary->is_inlined && function != program->main)
            plan->promoted &= ~summary->used;
    }
    return plan;
}

GlobalSet globals_written_by_calls(const InliningPlan *plan, const Statement *loop)
{
    const CallSpan *span = map_find(&plan->loop_calls, (MapKey){(uintptr_t)loop, 0});
    GlobalSet written = 0;
    for (uint32_t i = span ? span->first : 0; span && i < span->end; i++)
        written |= summary_of(plan, plan->calls.items[i].callee)->written;
    return written & plan->promoted;
}
