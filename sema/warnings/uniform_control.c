/* The statements of the uniformity analysis. Inside a branch, a value varies only if what it is made from does, since
 * the invocations that are there agree. Where paths meet, what either assigned also depends on the choice between them.
 */
#include "sema/warnings/uniformity.h"

typedef enum { GOES_ON, LEAVES_CONSTRUCT, LEAVES_FUNCTION } Ending;

#define INNERMOST (&LAST(&walk->constructs))

static NodeId join(Uniformity *walk, NodeId a, NodeId b)
{
    return join_nodes(&walk->graph, a, b);
}

/* A loop that began after the assignment may change the lane, so the value passes through a node at its start. */
NodeId read_lane(Uniformity *walk, uint32_t lane)
{
    NodeId node = walk->held[lane].node;
    FOR_EACH(loop, &walk->constructs) {
        if (loop->start <= walk->held[lane].time)
            continue;
        const NodeId *known = map_find(&walk->iterated, (MapKey){loop->start, lane});
        NodeId start = known ? *known : add_node(&walk->graph, (Node){0});
        if (!known) {
            add_dependence(&walk->graph, node, start);
            map_store(walk->arena, &walk->iterated, (MapKey){loop->start, lane},
                      arena_copy(walk->arena, &start, sizeof start));
        }
        node = start;
    }
    return node;
}

void write_lane(Uniformity *walk, uint32_t lane, NodeId node)
{
    PUSH(walk->arena, &walk->replaced, walk->held[lane]);
    walk->held[lane] = (Holding){lane, node, walk->time};
}

/* Undoes the assignments after the first `count`, and adds the last of each lane's to `kept`, which may be NULL. */
static void take_back(Uniformity *walk, uint32_t count, Holdings *kept)
{
    for (uint32_t i = walk->replaced.count; i-- > count;) {
        Holding earlier = walk->replaced.items[i];
        if (kept && !walk->scratch[earlier.lane]++)
            PUSH(walk->arena, kept, walk->held[earlier.lane]);
        walk->held[earlier.lane] = earlier;
    }
    while (walk->replaced.count > count)
        walk->scratch[walk->replaced.items[--walk->replaced.count].lane] = 0;
}

/* Gives each lane that some of the paths assign a node for all that they bring, and for the choice among them. */
static void merge_paths(Uniformity *walk, const Holdings *brought, uint32_t path_count, NodeId choice)
{
    FOR_EACH(value, brought)
        walk->scratch[value->lane]++;
    FOR_EACH(value, brought) {
        uint32_t count = walk->scratch[value->lane];
        walk->scratch[value->lane] = 0;
        NodeId before = !count ? walk->held[value->lane].node
                               : join(walk, count < path_count ? read_lane(walk, value->lane) : 0, choice);
        write_lane(walk, value->lane, join(walk, before, value->node));
    }
}

NodeId current_control(Uniformity *walk)
{
    return join(walk, INNERMOST->entered, join(walk, INNERMOST->branch, INNERMOST->jumped));
}

void note_jump(Uniformity *walk, JumpKind kind, NodeId condition, Range range)
{
    Construct *construct = INNERMOST;
    NodeId taken = join(walk, construct->branch, condition);
    if (range.begin)
        taken = tell_of_node(&walk->graph, taken, (Story){range, "only some invocations leave here"});
    construct->jumped = join(walk, construct->jumped, taken);
    construct->jumps[kind] = join(walk, construct->jumps[kind], kind == JUMP_BREAK ? construct->jumped : taken);
    construct->has_jump[kind] = true;
}

static Ending trace_statements(Uniformity *walk, const Statement *statement);

typedef struct {
    Holdings brought;
    uint32_t path_count;
    NodeId branch, jumped_before, jumped_after, choice;
    Ending ending;
} Arms;

/* If no invocation gets through the arm, its inner choices do not matter to the code that follows. */
static void trace_arm(Uniformity *walk, Arms *arms, const Statement *body)
{
    uint32_t before = walk->replaced.count;
    NodeId branch = INNERMOST->branch = join(walk, arms->branch, arms->choice);
    INNERMOST->jumped = arms->jumped_before;
    Ending ending = trace_statements(walk, body);
    take_back(walk, before,
              ending == GOES_ON            ? &arms->brought
              : ending == LEAVES_CONSTRUCT ? &INNERMOST->escaped
                                           : NULL);
    const Statement *last = body;
    while (last && last->next)
        last = last->next;
    arms->jumped_after =
        join(walk, arms->jumped_after,
             ending == GOES_ON || !last
                 ? INNERMOST->jumped
                 : tell_of_node(&walk->graph, branch, (Story){last->range, "only some invocations leave here"}));
    arms->path_count += ending == GOES_ON;
    arms->ending = ending < arms->ending ? ending : arms->ending;
}

static Ending trace_if(Uniformity *walk, const Statement *statement)
{
    Arms arms = {.branch = INNERMOST->branch,
                 .jumped_before = INNERMOST->jumped,
                 .jumped_after = INNERMOST->jumped,
                 .ending = LEAVES_FUNCTION};
    for (;; statement = next_if(statement)) {
        INNERMOST->jumped = arms.jumped_before;
        arms.choice = join(walk, arms.choice, evaluate_choice(walk, statement->expression));
        if (!is_always(statement->expression, false))
            trace_arm(walk, &arms, statement->body);
        if (!next_if(statement) || is_always(statement->expression, true))
            break;
    }
    if (!is_always(statement->expression, true))
        trace_arm(walk, &arms, statement->otherwise);
    INNERMOST->branch = arms.branch;
    INNERMOST->jumped = arms.jumped_after;
    merge_paths(walk, &arms.brought, arms.path_count, arms.path_count > 1 ? arms.choice : 0);
    return arms.ending;
}

/* The jumps that go further are then taken again, from the construct around it. `choice` is whether they are reached.
 */
static void leave_construct(Uniformity *walk, NodeId choice)
{
    Construct left = walk->constructs.items[--walk->constructs.count];
    /* A loop is taken to run, and a switch to have a case that assigns nothing. */
    merge_paths(walk, &left.escaped, left.start ? 0 : UINT32_MAX, join(walk, choice, left.jumps[JUMP_BREAK]));
    for (JumpKind kind = left.start ? JUMP_RETURN : JUMP_CONTINUE; kind < JUMP_COUNT; kind++)
        if (left.has_jump[kind])
            note_jump(walk, kind, join(walk, left.jumps[kind], left.start ? choice : 0), NO_RANGE);
}

/* Invocations meet again at the start of each iteration, except for those that have left. */
static void trace_loop(Uniformity *walk, const Statement *loop)
{
    NodeId entered = add_node(&walk->graph, (Node){0});
    add_dependence(&walk->graph, current_control(walk), entered);
    PUSH(walk->arena, &walk->constructs, (Construct){++walk->time, entered});
    uint32_t before = walk->replaced.count;
    trace_statements(walk, loop->loop.before_condition);
    NodeId choice = loop->loop.tests_last ? 0 : evaluate_choice(walk, loop->expression);
    Ending ending = trace_statements(walk, loop->body);
    INNERMOST->jumped = 0;
    if (loop->loop.tests_last)
        choice = evaluate_choice(walk, loop->expression);
    else if (loop->loop.step)
        evaluate_lanes(walk, loop->loop.step);
    take_back(walk, before, &INNERMOST->escaped);
    if (ending == GOES_ON || INNERMOST->has_jump[JUMP_CONTINUE]) {
        add_dependence(&walk->graph,
                       join(walk, INNERMOST->jumps[JUMP_BREAK],
                            join(walk, INNERMOST->jumps[JUMP_RETURN], INNERMOST->jumps[JUMP_END])),
                       entered);
        FOR_EACH(value, &INNERMOST->escaped)
            add_dependence(&walk->graph, value->node, read_lane(walk, value->lane));
    }
    add_dependence(&walk->graph, choice, entered);
    leave_construct(walk, choice);
}

static void trace_switch(Uniformity *walk, const Statement *statement)
{
    NodeId choice = evaluate_choice(walk, statement->expression);
    PUSH(walk->arena, &walk->constructs, (Construct){0, current_control(walk), choice});
    FOR_EACH(branch, &statement->selection.cases) {
        uint32_t before = walk->replaced.count;
        INNERMOST->jumped = 0;
        Ending ending = trace_statements(walk, branch->body);
        take_back(walk, before, ending == LEAVES_FUNCTION ? NULL : &INNERMOST->escaped);
    }
    leave_construct(walk, choice);
}

static bool is_written_parameter(const Variable *parameter)
{
    return parameter->qualifiers.storage != QUALIFIER_in;
}

static void trace_exit(Uniformity *walk, const Expression *result)
{
    const Function *function = walk->function;
    const CallSummary *summary = &walk->summaries[function->index];
    Lanes value = result ? evaluate_lanes(walk, result) : (Lanes){0};
    uint32_t output = 1;
    for (uint32_t i = 0; i < count_lanes(walk, function->result); i++)
        add_dependence(&walk->graph, lane_of(value, i), summary->first_output + output++);
    for (uint32_t i = 0; i < function->parameter_count && output < summary->output_count; i++)
        for (uint32_t lane = walk->first_lanes[i]; is_written_parameter(function->locals.items[i]) &&
                                                   lane < walk->first_lanes[i + 1] && output < summary->output_count;
             lane++)
            add_dependence(&walk->graph, read_lane(walk, lane), summary->first_output + output++);
}

/* From SPIR-V 1.6 on, an invocation that discards stays as a helper, and its neighbours keep their derivatives. */
static bool stops_helping(const Context *context, const Statement *statement)
{
    return ends_invocation(statement) && (statement->kind != STATEMENT_INSTRUCTION || statement->opcode != SpvOpKill ||
                                          context->options.spirv_version < 16 ||
                                          context->options.discard_is_terminate || context->options.without_spirv);
}

static Ending trace_statement(Uniformity *walk, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        assign_variable(walk, statement->variable,
                        statement->expression ? evaluate_lanes(walk, statement->expression) : (Lanes){0});
        return GOES_ON;
    case STATEMENT_BLOCK:
        return trace_statements(walk, statement->body);
    case STATEMENT_IF:
        return trace_if(walk, statement);
    case STATEMENT_LOOP:
    case STATEMENT_SWITCH:
        (statement->kind == STATEMENT_LOOP ? trace_loop : trace_switch)(walk, statement);
        return GOES_ON;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        note_jump(walk, statement->kind == STATEMENT_BREAK ? JUMP_BREAK : JUMP_CONTINUE, 0, statement->range);
        return LEAVES_CONSTRUCT;
    case STATEMENT_RETURN:
        trace_exit(walk, statement->expression);
        note_jump(walk, JUMP_RETURN, 0, statement->range);
        return LEAVES_FUNCTION;
    default:
        if (statement->expression)
            evaluate_lanes(walk, statement->expression);
        if (!stops_helping(walk->survey->context, statement))
            return GOES_ON;
        note_jump(walk, JUMP_END, 0, statement->range);
        return LEAVES_FUNCTION;
    }
}

static Ending trace_statements(Uniformity *walk, const Statement *statement)
{
    Ending ending = GOES_ON;
    for (; statement && ending == GOES_ON; statement = statement->next)
        ending = trace_statement(walk, statement);
    return ending;
}

static void start_function(Uniformity *walk, const Function *function, CallSummary *summary)
{
    walk->function = function;
    walk->first_lanes = NEW_ARRAY(walk->arena, uint32_t, function->locals.count + 1);
    uint32_t outputs = 1 + count_lanes(walk, function->result);
    for (uint32_t i = 0; i < function->locals.count; i++) {
        uint32_t count = count_lanes(walk, function->locals.items[i]->type);
        walk->first_lanes[i + 1] = walk->first_lanes[i] + count;
        outputs += i < function->parameter_count && is_written_parameter(function->locals.items[i]) ? count : 0;
    }
    uint32_t lanes = walk->first_lanes[function->locals.count], inputs = walk->first_lanes[function->parameter_count];
    summary->control = add_node(&walk->graph, (Node){0});
    summary->input_count = inputs < MOST_PORTS ? inputs : MOST_PORTS;
    summary->output_count = outputs < MOST_PORTS ? outputs : MOST_PORTS;
    summary->first_input = summary->control + 1;
    summary->first_output = summary->first_input + summary->input_count;
    while (walk->graph.nodes.count < summary->first_output + summary->output_count)
        add_node(&walk->graph, (Node){0});
    walk->held = NEW_ARRAY(walk->arena, Holding, lanes);
    walk->scratch = NEW_ARRAY(walk->arena, uint32_t, lanes);
    for (uint32_t lane = 0; lane < lanes; lane++)
        walk->held[lane] = (Holding){lane, lane < summary->input_count ? summary->first_input + lane : 0};
    walk->replaced.count = 0;
    PUSH(walk->arena, &walk->constructs, (Construct){0, summary->control});
}

void trace_function(Uniformity *walk, const Function *function)
{
    CallSummary *summary = &walk->summaries[function->index];
    start_function(walk, function, summary);
    if (trace_statements(walk, function->body) == GOES_ON)
        trace_exit(walk, NULL);
    Construct body = walk->constructs.items[--walk->constructs.count];
    summary->can_end = body.has_jump[JUMP_END];
    for (uint32_t i = 0; i < summary->output_count; i++)
        add_dependence(&walk->graph, body.jumps[i ? JUMP_RETURN : JUMP_END], summary->first_output + i);

    summary->inputs_of = arena_allocate(walk->arena, summary->output_count * sizeof *summary->inputs_of);
    for (Variation variation = 0; variation < VARIATION_COUNT && summary->input_count; variation++) {
        const uint64_t *inputs = find_inputs(&walk->graph, summary->first_input, summary->input_count, variation);
        for (uint32_t i = 0; i < summary->output_count; i++)
            summary->inputs_of[i][variation] = inputs[summary->input_count + i];
    }
}
