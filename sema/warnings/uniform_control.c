/* The statements of the uniformity analysis. Locals are in SSA form, with graph nodes for values. Inside a branch a
 * value varies only if its operands do, because only the invocations that took the branch are compared. Where paths
 * meet, a phi also depends on the condition that chose between them. */
#include "sema/warnings/linear_form.h"
#include "sema/warnings/uniformity.h"

#define INNERMOST (&LAST(&walk->scopes))
#define SELECTION (&LAST(&walk->selections))

static NodeId join(Uniformity *walk, NodeId a, NodeId b)
{
    return join_nodes(&walk->graph, a, b);
}

/* A loop that began after the assignment may change the lane, so the value passes through a phi at its top. Phis are
 * made on first use, and close_loop adds their back edges. */
NodeId read_lane(Uniformity *walk, uint32_t lane)
{
    NodeId node = walk->current[lane].node;
    FOR_EACH(loop, &walk->scopes) {
        if (loop->start <= walk->current[lane].time)
            continue;
        const NodeId *known = map_find(&walk->loop_phis, (MapKey){loop->start, lane});
        NodeId start = known ? *known : add_node(&walk->graph, (Node){0});
        if (!known) {
            add_dependence(&walk->graph, node, start);
            map_store(walk->arena, &walk->loop_phis, (MapKey){loop->start, lane},
                      arena_copy(walk->arena, &start, sizeof start));
        }
        node = start;
    }
    return node;
}

void write_lane(Uniformity *walk, uint32_t lane, NodeId node)
{
    PUSH(walk->arena, &walk->trail, walk->current[lane]);
    walk->current[lane] = (LaneValue){lane, node, walk->time};
}

/* Undoes the assignments after the first `count`, and adds the last of each lane's to `kept`, which may be NULL. */
static void undo_writes(Uniformity *walk, uint32_t count, LaneValues *kept)
{
    for (uint32_t i = walk->trail.count; i-- > count;) {
        LaneValue earlier = walk->trail.items[i];
        if (kept && !walk->scratch[earlier.lane]++)
            PUSH(walk->arena, kept, walk->current[earlier.lane]);
        walk->current[earlier.lane] = earlier;
    }
    while (walk->trail.count > count)
        walk->scratch[walk->trail.items[--walk->trail.count].lane] = 0;
}

/* Makes a phi for each lane that some path assigns. It depends on the incoming values, on the old value unless all
 * `path_count` paths assign the lane, and on the `choice` among the paths. */
static void merge_paths(Uniformity *walk, const LaneValues *incoming, uint32_t path_count, NodeId choice)
{
    FOR_EACH(value, incoming)
        walk->scratch[value->lane]++;
    FOR_EACH(value, incoming) {
        uint32_t count = walk->scratch[value->lane];
        walk->scratch[value->lane] = 0;
        NodeId before = !count ? walk->current[value->lane].node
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
    ControlScope *scope = INNERMOST;
    NodeId taken = join(walk, scope->branch, condition);
    if (range.begin)
        taken = annotate_node(&walk->graph, taken, (NodeNote){range, "only some invocations leave here"});
    scope->jumped = join(walk, scope->jumped, taken);
    scope->jumps[kind] = join(walk, scope->jumps[kind], kind == JUMP_BREAK ? scope->jumped : taken);
    scope->has_jump[kind] = true;
}

/* Selections, loops and switches */

/* Invocations reconverge at the top of each iteration, except for those that have left the loop. */
static void enter_statement(void *user, const Statement *statement)
{
    Uniformity *walk = user;
    if (statement->kind == STATEMENT_IF) {
        PUSH(walk->arena, &walk->selections, (OpenSelection){INNERMOST->branch, INNERMOST->jumped, INNERMOST->jumped});
    } else if (statement->kind == STATEMENT_LOOP) {
        NodeId entered = add_node(&walk->graph, (Node){0});
        add_dependence(&walk->graph, current_control(walk), entered);
        PUSH(walk->arena, &walk->scopes, (ControlScope){++walk->time, entered, .trail_length = walk->trail.count});
    }
}

static void after_condition(void *user, const Statement *statement)
{
    Uniformity *walk = user;
    NodeId condition = branch_node(walk, statement->expression, take_lanes(walk));
    if (statement->kind == STATEMENT_IF)
        SELECTION->conditions = join(walk, SELECTION->conditions, condition);
    else if (statement->kind == STATEMENT_LOOP)
        INNERMOST->condition = condition && has_uniform_trip_count(walk->linter, statement) ? 0 : condition;
    else
        PUSH(walk->arena, &walk->scopes, (ControlScope){0, current_control(walk), condition, .condition = condition});
}

static void enter_arm(void *user, const Statement *statement)
{
    Uniformity *walk = user;
    if (statement->kind == STATEMENT_IF) {
        SELECTION->trail_length = walk->trail.count;
        INNERMOST->branch = join(walk, SELECTION->branch, SELECTION->conditions);
        INNERMOST->jumped = SELECTION->jumped_before;
    } else if (statement->kind == STATEMENT_SWITCH) {
        INNERMOST->trail_length = walk->trail.count;
    }
}

/* If the arm always jumps away, the code after the 'if' depends on the arm's condition, but not on those inside it. */
static void leave_selection_arm(Uniformity *walk, const Statement *last, Exit exit)
{
    OpenSelection *selection = SELECTION;
    NodeId jumped = INNERMOST->jumped;
    if (exit == EXIT_FALLS_THROUGH) {
        undo_writes(walk, selection->trail_length, &selection->incoming);
        selection->path_count++;
    } else {
        undo_writes(walk, selection->trail_length, exit == EXIT_LEAVES_FUNCTION ? NULL : &INNERMOST->escaped);
        while (last->next)
            last = last->next;
        jumped =
            annotate_node(&walk->graph, INNERMOST->branch, (NodeNote){last->range, "only some invocations leave here"});
    }
    selection->jumped_after = join(walk, selection->jumped_after, jumped);
}

static void leave_arm(void *user, const Statement *statement, const Statement *body, Exit exit)
{
    Uniformity *walk = user;
    if (statement->kind == STATEMENT_IF)
        leave_selection_arm(walk, body, exit);
    else if (statement->kind == STATEMENT_LOOP)
        INNERMOST->body_exit = exit;
    else
        undo_writes(walk, INNERMOST->trail_length, exit == EXIT_LEAVES_FUNCTION ? NULL : &INNERMOST->escaped);
    INNERMOST->jumped = statement->kind == STATEMENT_IF ? SELECTION->jumped_before : 0;
}

static void leave_selection(Uniformity *walk)
{
    OpenSelection left = walk->selections.items[--walk->selections.count];
    INNERMOST->branch = left.branch;
    INNERMOST->jumped = left.jumped_after;
    merge_paths(walk, &left.incoming, left.path_count, left.path_count > 1 ? left.conditions : 0);
}

/* The back edge: who is in the next iteration depends on the jumps out of this one, and its phis on the writes. */
static void close_loop(Uniformity *walk)
{
    ControlScope *loop = INNERMOST;
    undo_writes(walk, loop->trail_length, &loop->escaped);
    if (loop->body_exit == EXIT_FALLS_THROUGH || loop->has_jump[JUMP_CONTINUE]) {
        NodeId left = join(walk, loop->jumps[JUMP_BREAK], join(walk, loop->jumps[JUMP_RETURN], loop->jumps[JUMP_END]));
        add_dependence(&walk->graph, left, loop->entered);
        FOR_EACH(value, &loop->escaped)
            add_dependence(&walk->graph, value->node, read_lane(walk, value->lane));
    }
    add_dependence(&walk->graph, loop->condition, loop->entered);
}

/* The jumps that go further, such as a 'return', are noted again in the scope around this one. */
static void leave_scope(Uniformity *walk)
{
    ControlScope left = walk->scopes.items[--walk->scopes.count];
    bool is_loop = left.start;
    /* A loop is assumed to run at least once, and a switch to have a path that assigns nothing. */
    merge_paths(walk, &left.escaped, is_loop ? 0 : UINT32_MAX, join(walk, left.condition, left.jumps[JUMP_BREAK]));
    for (JumpKind kind = is_loop ? JUMP_RETURN : JUMP_CONTINUE; kind < JUMP_COUNT; kind++)
        if (left.has_jump[kind])
            note_jump(walk, kind, join(walk, left.jumps[kind], is_loop ? left.condition : 0), NO_RANGE);
}

/* Other statements, and functions */

static bool is_written_parameter(const Variable *parameter)
{
    return parameter->qualifiers.storage != QUALIFIER_in;
}

static void connect_outputs(Uniformity *walk, Lanes result)
{
    const Function *function = walk->function;
    const CallSummary *summary = &walk->summaries[function->index];
    uint32_t output = 1;
    for (uint32_t i = 0; i < count_lanes(walk, function->result); i++)
        add_dependence(&walk->graph, lane_of(result, i), summary->first_output + output++);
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

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    Uniformity *walk = user;
    Lanes value = take_lanes(walk);
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        assign_variable(walk, statement->variable, value);
        break;
    case STATEMENT_IF:
        leave_selection(walk);
        break;
    case STATEMENT_LOOP:
    case STATEMENT_SWITCH:
        if (statement->kind == STATEMENT_LOOP)
            close_loop(walk);
        leave_scope(walk);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        note_jump(walk, statement->kind == STATEMENT_BREAK ? JUMP_BREAK : JUMP_CONTINUE, 0, statement->range);
        break;
    case STATEMENT_RETURN:
        connect_outputs(walk, value);
        note_jump(walk, JUMP_RETURN, 0, statement->range);
        break;
    default:
        if (!stops_helping(walk->linter->context, statement))
            return exit;
        note_jump(walk, JUMP_END, 0, statement->range);
    }
    return statement_exit(statement, exit);
}

Walker uniformity_walker(Uniformity *walk)
{
    return (Walker){walk->arena,
                    walk,
                    LOOP_AS_EXECUTED,
                    .skips_dead_arms = true,
                    .enter_expression = evaluate_operand,
                    .after_first_operand = evaluate_operator,
                    .enter_statement = enter_statement,
                    .after_condition = after_condition,
                    .enter_arm = enter_arm,
                    .leave_arm = leave_arm,
                    .leave_statement = leave_statement};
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
    summary->input_count = inputs < MOST_SUMMARY_LANES ? inputs : MOST_SUMMARY_LANES;
    summary->output_count = outputs < MOST_SUMMARY_LANES ? outputs : MOST_SUMMARY_LANES;
    summary->first_input = summary->control + 1;
    summary->first_output = summary->first_input + summary->input_count;
    while (walk->graph.nodes.count < summary->first_output + summary->output_count)
        add_node(&walk->graph, (Node){0});
    walk->current = NEW_ARRAY(walk->arena, LaneValue, lanes);
    walk->scratch = NEW_ARRAY(walk->arena, uint32_t, lanes);
    for (uint32_t lane = 0; lane < lanes; lane++)
        walk->current[lane] = (LaneValue){lane, lane < summary->input_count ? summary->first_input + lane : 0};
    walk->trail.count = 0;
    PUSH(walk->arena, &walk->scopes, (ControlScope){0, summary->control});
}

void trace_function(Uniformity *walk, const Function *function)
{
    CallSummary *summary = &walk->summaries[function->index];
    start_function(walk, function, summary);
    if (walk_statements(&walk->walker, function->body) == EXIT_FALLS_THROUGH)
        connect_outputs(walk, (Lanes){0});
    ControlScope body = walk->scopes.items[--walk->scopes.count];
    ASSERT(!walk->scopes.count && !walk->selections.count);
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
