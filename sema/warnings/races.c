/* Races on shared memory. simulation/simulation.h explains how they are found. One run takes one side of each uniform
 * branch, so there are several, with different values for what the shader cannot know. */
#include "sema/warnings/simulation/simulation.h"

/* All runs together may take this many steps, and some more for each byte of source. */
enum { BASIC_BUDGET = 300000, BUDGET_PER_BYTE = 1 };

/* Large inputs keep every invocation in range and make loops repeat. Small ones let loops end by themselves. */
static const Scenario scenarios[] = {
    {{4096, 4096, 4096, 4096}, 0, {32, 4}, 32},
    {{1, 1, 1, 1}, 1, {128, 1}, 32},
    {{256, 256, 256, 256}, 1, {8, 8}, 8, .workgroup_id = 1},
    {{64, 64, 1024, 1024}, 0, {128, 1}, 32, .has_wide_data = true},
    {{0, 2, 64, 4096}, 1, {32, 4}, 32},
    {{0, 1, 4096, 4096}, 0, {8, 8}, 8},
    {{128, 128, 128, 128}, 32, {8, 8}, 32},
    {{1, 3, 16, 100}, 0, {128, 1}, 32, .workgroup_id = 1},
    {{2, 16, 256, 4096}, 0, {128, 1}, 32},
    {{4, 4, 512, 512}, 1, {32, 4}, 32},
    {{2048, 2048, 2048, 2048}, 32, {128, 1}, 32, .has_wide_data = true},
};

static const char *const verbs[][2] = {
    [ACCESS_READS] = {"reads", "have read"},
    [ACCESS_WRITES] = {"writes", "have written"},
    [ACCESS_IS_ATOMIC] = {"updates", "have updated"},
};

/* The barrier belongs before the outermost statement that has begun since the earlier access. */
static void note_remedy(const Simulation *run, Touch earlier, bool both_write)
{
    Context *context = run->linter->context;
    FOR_EACH(running, &run->statements) {
        if (running->access_count <= earlier.access)
            continue;
        const Statement *statement = running->statement;
        Location begin = statement->range.begin;
        report_note(context, statement->body ? (Range){begin, begin + 1} : statement->range,
                    running->is_divergent
                        ? "'barrier()' belongs before this, but outside any branch that only some invocations take"
                        : "put 'barrier()' before this");
        return;
    }
    report_note(context, NO_RANGE,
                both_write ? "let one invocation write it, or use an atomic function"
                           : "use an atomic function, or read into a variable and call 'barrier()' before the write");
}

/* Returns whether it is new. */
static bool remember(const Simulation *run, MapKey key)
{
    bool is_new = !map_find(&run->exploration->reported, key);
    map_store(run->linter->arena, &run->exploration->reported, key, &run->exploration->reported);
    return is_new;
}

/* Inside the macro, for a place in an expansion. */
static Location spelled_at(const SourceTable *sources, Location location)
{
    const Expansion *expansion = expansion_at(sources, location);
    return expansion ? expansion->spelling + (location - expansion->base) : location;
}

/* A statement gets one warning, and so does a pair of accesses, in whichever order they come. */
void report_race(Simulation *run, const Variable *variable, Touch earlier, Touch later)
{
    Context *context = run->linter->context;
    const SharedAccess *first = &run->accesses.items[earlier.access], *second = &run->accesses.items[later.access];
    Range before = first->expression->range, here = second->expression->range;
    Location a = spelled_at(&context->sources, before.begin), b = spelled_at(&context->sources, here.begin);
    if (is_silenced(context, WARNING_SHARED_RACE, before) || !run->statements.count ||
        !remember(run, (MapKey){(uintptr_t)LAST(&run->statements).statement, UINT64_MAX}) ||
        !remember(run, (MapKey){a < b ? a : b, a < b ? b : a}))
        return;
    report_advice(context, WARNING_SHARED_RACE, here,
                  "this %s %s'%s' that another invocation may %s, with no barrier between", verbs[second->kind][0],
                  is_numeric(variable->type) ? "a value of " : "a part of ", variable_name(variable),
                  verbs[first->kind][1]);
    report_label(context, "for example in invocation %u", later.invocation);
    report_note(context, before, "invocation %u %s it here%s", earlier.invocation, verbs[first->kind][0],
                first->subgroup_interval != second->subgroup_interval ? ", and may be in another subgroup" : "");
    note_remedy(run, earlier, first->kind == second->kind);
}

static bool uses_shared_memory(const Linter *linter)
{
    FOR_EACH(global, &linter->unit->program.globals)
        if ((*global)->is_used && is_shared_by_workgroup(*global, linter->context))
            return true;
    return false;
}

static void *borrow_memory(void *lender, size_t size)
{
    return arena_reserve(lender, size);
}

void warn_of_races(const Linter *linter)
{
    const Program *program = &linter->unit->program;
    if (!wants_warning(linter->context, WARNING_SHARED_RACE) || is_library(program) || !program->workgroup_size ||
        !uses_shared_memory(linter))
        return;
    int64_t budget = BASIC_BUDGET;
    FOR_EACH(file, &program->files)
        budget += (int64_t)(*file)->length * BUDGET_PER_BYTE;
    /* Two arenas take turns, so that each run uses the memory of the one before. */
    Arena pool = {.allocator = {borrow_memory, NULL, linter->arena}, .escape = linter->arena->escape},
          arenas[2] = {pool, pool};
    Exploration exploration = {0};
    for (uint32_t i = 0; i < COUNT_OF(scenarios); i++)
        exploration.plans[exploration.plan_count++] = (RunPlan){&scenarios[i], i};
    for (uint32_t i = 0; i < exploration.plan_count && budget > 0; i++) {
        arena_recycle(&arenas[i % 2], &arenas[(i + 1) % 2]);
        int64_t share = (budget + 1) / 2;
        Simulation run = {linter, &arenas[i % 2], &exploration.plans[i], share, .exploration = &exploration};
        if (!start_workgroup(&run))
            return;
        simulate_workgroup(&run);
        budget -= share - run.budget;
    }
}
