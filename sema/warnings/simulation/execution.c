/* The simulation of statements. As on a GPU, a branch runs each arm with the invocations that take it, and those that
 * jump wait at the jump's target until the others get there. */
#include "sema/warnings/simulation/simulation.h"

enum {
    DEEPEST_SIMULATION = 200,
    /* A loop is cut short when it has made two trips, and has taken this many steps. One with barriers gets more, since
     * its last trip matters to what follows. */
    FEWEST_TRIPS = 2,
    STEPS_FOR_LOOP = 400,
    STEPS_FOR_LOOP_WITH_BARRIERS = 4000,
};

static void run_statements(Simulation *run, const Statement *statements);

bool go_deeper(Simulation *run)
{
    run->steps++;
    run->budget = run->depth < DEEPEST_SIMULATION ? run->budget - 1 : 0;
    run->depth += run->budget > 0;
    return run->budget > 0;
}

static Invocations keep_where_true(Simulation *run, const Expression *condition)
{
    return condition && run->active.count ? keep_where(run, simulate_expression(run, condition).items[0])
                                          : (Invocations){0};
}

/* The active invocations stop here, to go on from where `waiting` does. */
static void send_to(Simulation *run, Invocations *waiting)
{
    *waiting = unite(run, *waiting, run->active);
    run->active.count = 0;
}

/* If all who entered a construct come out of it, it no longer matters what divided them. */
static void reconverge(Simulation *run, Invocations entered, Invocations waiting)
{
    run->active = run->active.count + waiting.count == entered.count ? entered : unite(run, run->active, waiting);
}

static void run_if(Simulation *run, const Statement *statement)
{
    Invocations entered = run->active, finished = {0};
    for (;; statement = statement->otherwise) {
        Invocations others = keep_where_true(run, statement->expression);
        run_statements(run, statement->body);
        send_to(run, &finished);
        run->active = others;
        if (!others.count || !is_else_if(statement->otherwise))
            break;
    }
    run_statements(run, statement->otherwise);
    reconverge(run, entered, finished);
}

/* The trips that are left out might have changed whatever the last one did, and passed more barriers. */
static void cut_short(Simulation *run, uint32_t first_write, bool has_barriers)
{
    run->budget -= (run->written.count - first_write) / 4;
    for (uint32_t i = first_write; i < run->written.count; i++)
        for (uint32_t j = 0; j < run->written.items[i]->value.count; j++)
            run->written.items[i]->value.items[j].certainty = CERTAINTY_NONE;
    if (has_barriers)
        pass_barrier(run);
}

/* A shader may count on the barriers in a loop that real inputs never skip, though made-up ones do. */
static void assume_one_trip(Simulation *run, const Statement *loop, uint32_t trips, bool has_barriers)
{
    Map *known = &run->exploration->loops_with_barriers;
    if (has_barriers)
        map_store(run->linter->arena, known, (MapKey){(uintptr_t)loop, 0}, known);
    else if (!trips && map_find(known, (MapKey){(uintptr_t)loop, 0}))
        pass_barrier(run);
}

static void run_loop(Simulation *run, const Statement *loop)
{
    Invocations entered = run->active;
    PendingJumps outer = run->jumps;
    run->jumps.broken.count = run->jumps.continued.count = 0;
    uint32_t interval = run->interval, first_write = run->written.count;
    uint64_t start = run->steps;
    uint32_t trip = 0;
    for (; run->budget > 0; trip++) {
        run_statements(run, loop->loop.before_condition);
        if (trip || !loop->loop.tests_last)
            run->jumps.broken = unite(run, run->jumps.broken, keep_where_true(run, loop->expression));
        if (!run->active.count || !go_deeper(run))
            break;
        run->depth--;
        bool has_barriers = run->interval != interval;
        if (trip >= FEWEST_TRIPS &&
            run->steps - start > (has_barriers ? STEPS_FOR_LOOP_WITH_BARRIERS : STEPS_FOR_LOOP)) {
            cut_short(run, first_write, has_barriers);
            break;
        }
        Invocations began = run->active;
        run_statements(run, loop->body);
        reconverge(run, began, run->jumps.continued);
        run->jumps.continued.count = 0;
        if (loop->loop.step && run->active.count)
            simulate_expression(run, loop->loop.step);
    }
    assume_one_trip(run, loop, trip, run->interval != interval);
    reconverge(run, entered, run->jumps.broken);
    run->jumps = (PendingJumps){outer.broken, outer.continued, run->jumps.returned};
}

static Register has_label(Simulation *run, Register selector, const SwitchCase *labelled)
{
    Register matches = exactly(false);
    run->budget -= labelled->values.count;
    FOR_EACH(value, &labelled->values)
        matches = compute(run, SpvOpLogicalOr, matches, compute(run, SpvOpIEqual, selector, exactly((uint32_t)*value)));
    return at_best(matches, selector.certainty);
}

static void run_switch(Simulation *run, const Statement *statement)
{
    Invocations entered = run->active, outer_broken = run->jumps.broken, falling = {0};
    Register selector = simulate_expression(run, statement->expression).items[0], is_labelled = exactly(false);
    FOR_EACH(labelled, &statement->selection.cases)
        is_labelled = compute(run, SpvOpLogicalOr, is_labelled, has_label(run, selector, labelled));
    Invocations unlabelled = keep_where(run, is_labelled), waiting = run->active;
    run->jumps.broken.count = 0;
    FOR_EACH(labelled, &statement->selection.cases) {
        run->active = waiting;
        waiting = keep_where(run, has_label(run, selector, labelled));
        run->active =
            unite(run, unite(run, run->active, falling), labelled->is_default ? unlabelled : (Invocations){0});
        unlabelled.count = labelled->is_default ? 0 : unlabelled.count;
        run_statements(run, labelled->body);
        falling = run->active;
    }
    run->active = unite(run, falling, unlabelled);
    reconverge(run, entered, run->jumps.broken);
    run->jumps.broken = outer_broken;
}

static void run_statement(Simulation *run, const Statement *statement)
{
    bool has_value = statement->expression && !is_construct(statement);
    Registers value = has_value ? simulate_expression(run, statement->expression) : (Registers){0};
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        declare_slot(run, &run->locals[statement->variable->index], statement->variable->type, value);
        break;
    case STATEMENT_BLOCK:
        run_statements(run, statement->body);
        break;
    case STATEMENT_IF:
        run_if(run, statement);
        break;
    case STATEMENT_LOOP:
        run_loop(run, statement);
        break;
    case STATEMENT_SWITCH:
        run_switch(run, statement);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        send_to(run, statement->kind == STATEMENT_BREAK ? &run->jumps.broken : &run->jumps.continued);
        break;
    case STATEMENT_RETURN:
        if (has_value)
            store_in_slot(run, run->result, statement->expression->type, value);
        send_to(run, &run->jumps.returned);
        break;
    default:
        run->active.count = ends_invocation(statement) ? 0 : run->active.count;
    }
}

static void run_statements(Simulation *run, const Statement *statements)
{
    for (const Statement *statement = statements; statement && run->active.count && go_deeper(run);
         statement = statement->next) {
        PUSH(run->arena, &run->statements,
             (RunningStatement){statement, run->accesses.count, run->active.count < run->invocation_count});
        run_statement(run, statement);
        run->statements.count--;
        run->depth--;
    }
}

/* Returns the function's result. */
static Registers run_function(Simulation *run, const Function *function, RegisterFile *locals)
{
    Invocations entered = run->active;
    PendingJumps outer_jumps = run->jumps;
    RegisterFile *outer_locals = run->locals, *outer_result = run->result, result;
    declare_slot(run, &result, function->result, (Registers){0});
    run->jumps = (PendingJumps){0};
    run->locals = locals;
    run->result = &result;
    run_statements(run, function->body);
    reconverge(run, entered, run->jumps.returned);
    run->jumps = outer_jumps;
    run->locals = outer_locals;
    run->result = outer_result;
    return result.value;
}

static RegisterFile *new_frame(Simulation *run, const Function *function)
{
    run->budget -= function->locals.count / 4;
    return NEW_ARRAY(run->arena, RegisterFile, function->locals.count);
}

/* A function whose body is a SPIR-V instruction may do anything, a barrier included. */
Registers simulate_call(Simulation *run, const Expression *call)
{
    const Function *callee = call->function;
    if (!callee->body) {
        if (callee->result == VOID_TYPE)
            pass_barrier(run);
        return make_up(run, call->type, at_best(run->local_index, CERTAINTY_NONE));
    }
    RegisterFile *locals = new_frame(run, callee);
    SimulatedPlace *places = arena_reserve(run->arena, call->operand_count * sizeof(SimulatedPlace));
    for (uint32_t i = 0; i < call->operand_count; i++) {
        places[i] = locate_place(run, call->operands[i]);
        declare_slot(run, &locals[i], callee->locals.items[i]->type,
                     argument_use(call, i) & ARGUMENT_IS_READ ? load_value(run, &places[i]) : (Registers){0});
    }
    Registers result = run_function(run, callee, locals);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Type *type = call->operands[i]->type;
        if (writes_operand(call, i))
            store_value(run, &places[i],
                        is_same_type(type, callee->locals.items[i]->type)
                            ? locals[i].value
                            : make_up(run, type, at_best(locals[i].value.items[0], CERTAINTY_NONE)));
    }
    return result;
}

void simulate_workgroup(Simulation *run)
{
    const Program *program = &run->linter->unit->program;
    run->globals = NEW_ARRAY(run->arena, RegisterFile, program->globals.count);
    run->memory = NEW_ARRAY(run->arena, struct SharedElement *, program->globals.count);
    run->interval = 1;
    PUSH(run->arena, &run->accesses, (SharedAccess){0});
    FOR_EACH(entry, &program->globals) {
        const Variable *global = *entry;
        if (global->initializer && !global->constness && global->storage_class == SpvStorageClassPrivate)
            declare_slot(run, &run->globals[global->index], global->type,
                         simulate_expression(run, global->initializer));
    }
    run_function(run, program->main, new_frame(run, program->main));
}
