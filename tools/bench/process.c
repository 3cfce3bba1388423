/* Measurements of whole processes, as a build system runs them. */
#define _GNU_SOURCE
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/bench/bench.h"

static Cost time_command(const char *const *line)
{
    int ends[2];
    posix_spawn_file_actions_t actions;
    pid_t child;
    if (pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawn(&child, line[0], &actions, NULL, (char *const *)line, environ) != 0)
        fail("cannot run '%s'", line[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    Cost cost;
    if (waitpid(child, NULL, 0) != child || read(ends[0], &cost, sizeof cost) != sizeof cost)
        fail("cannot run '%s'", line[1]);
    close(ends[0]);
    return cost;
}

Cost run_command(Bench *bench, Side side, const Strings *arguments)
{
    Arena *arena = bench->arena;
    const char *output = arena_format(arena, "%s/output.spv", bench->scratch);
    Strings line = {0};
    PUSH(arena, &line, arena_format(arena, "%s/stopwatch", bench->programs));
    PUSH(arena, &line, bench->commands[side]);
    FOR_EACH(argument, arguments)
        PUSH(arena, &line, *argument);
    PUSH(arena, &line, "-o");
    PUSH(arena, &line, output);
    PUSH(arena, &line, NULL);
    Cost cost = time_command(line.items);
    if (unlink(output) != 0 && cost.status == 0)
        fail("'%s' succeeded and wrote nothing", bench->commands[side]);
    unlink(arena_format(arena, "%s.d", output));
    return cost;
}

/* Fills in each side's median, unless one rejects the shader. */
static bool time_task(Bench *bench, const Task *task, unsigned rounds, Cost *medians, unsigned *rejected)
{
    Cost *costs = NEW_ARRAY(bench->arena, Cost, SIDE_COUNT * rounds);
    for (unsigned round = 0; round < rounds; round++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            if ((costs[side * rounds + round] = run_command(bench, side, &task->arguments)).status != 0) {
                report_rejection(task, side, rejected);
                return false;
            }
    for (Side side = 0; side < SIDE_COUNT; side++)
        medians[side] = median_cost(&costs[(size_t)side * rounds], rounds);
    return true;
}

void measure_processes(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    VECTOR(Cost) costs[SIDE_COUNT] = {0};
    unsigned rejected[SIDE_COUNT] = {0};
    for (unsigned i = 0; i < tasks.count; i += request->every) {
        Cost medians[SIDE_COUNT];
        if (time_task(bench, &tasks.items[i], request->rounds, medians, rejected))
            for (Side side = 0; side < SIDE_COUNT; side++)
                PUSH(bench->arena, &costs[side], medians[side]);
    }
    unsigned count = costs[OWN].count;
    report_coverage(tasks.count, rejected, count);
    printf("  the median shader:\n");
    report_comparison(bench, request->name,
                      (Cost[]){median_cost(costs[OWN].items, count), median_cost(costs[PEER].items, count)});
}

/* glslcc runs every line. The peer may run a sample, and its total is then scaled up by the number of lines. */
static void report_totals(Bench *bench, const Request *request, Cost *totals, const unsigned *counts)
{
    double scale = (double)counts[OWN] / counts[PEER];
    totals[PEER].wall *= scale;
    totals[PEER].processor *= scale;
    if (counts[PEER] < counts[OWN])
        printf("  the peer's total is an estimate: it ran %u of these lines, one in %u\n", counts[PEER],
               request->every);
    printf("  all lines together:\n");
    report_comparison(bench, request->name, totals);
}

void measure_build(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    Cost totals[SIDE_COUNT] = {0};
    unsigned counts[SIDE_COUNT] = {0}, rejected[SIDE_COUNT] = {0};
    for (unsigned i = 0; i < tasks.count; i++)
        for (Side side = OWN; side <= (i % request->every == 0 ? PEER : OWN); side++) {
            Cost cost = run_command(bench, side, &tasks.items[i].arguments);
            if (cost.status != 0) {
                report_rejection(&tasks.items[i], side, rejected);
                break;
            }
            add_cost(&totals[side], cost);
            counts[side]++;
        }
    report_coverage(tasks.count, rejected, counts[PEER] ? counts[OWN] : 0);
    report_totals(bench, request, totals, counts);
}

static const char *batch_output(Bench *bench, unsigned line)
{
    return arena_format(bench->arena, "%s/%u.spv", bench->scratch, line);
}

static Cost run_batch(Bench *bench, const Tasks *tasks)
{
    const char *path = arena_format(bench->arena, "%s/batch", bench->scratch);
    FILE *file = fopen(path, "w");
    for (unsigned i = 0; file && i < tasks->count; i++) {
        FOR_EACH(argument, &tasks->items[i].arguments)
            fprintf(file, "'%s' ", *argument);
        fprintf(file, "-o '%s'\n", batch_output(bench, i));
    }
    if (!file || fclose(file) != 0)
        fail("cannot write '%s'", path);
    const char *stopwatch = arena_format(bench->arena, "%s/stopwatch", bench->programs);
    /* Under `make bench`, the batch would keep to make's jobs. */
    unsetenv("MAKEFLAGS");
    Cost cost = time_command((const char *[]){stopwatch, bench->commands[OWN], "--batch", path, NULL});
    for (unsigned i = 0; i < tasks->count; i++) {
        if (unlink(batch_output(bench, i)) != 0)
            fail("glslcc rejects line %u of '%s'", i + 1, path);
        unlink(arena_join(bench->arena, batch_output(bench, i), ".d", ""));
    }
    return cost;
}

/* The rounds of the batch are spread among the peer's lines. */
void measure_batch(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    Cost totals[SIDE_COUNT] = {0}, *batches = NEW_ARRAY(bench->arena, Cost, request->rounds);
    unsigned counts[SIDE_COUNT] = {tasks.count}, rejected[SIDE_COUNT] = {0};
    for (unsigned round = 0, i = 0; round < request->rounds; round++) {
        batches[round] = run_batch(bench, &tasks);
        for (; i < (uint64_t)tasks.count * (round + 1) / request->rounds; i += request->every) {
            Cost cost = run_command(bench, PEER, &tasks.items[i].arguments);
            if (cost.status == 0)
                add_cost(&totals[PEER], cost);
            (cost.status == 0 ? counts : rejected)[PEER]++;
        }
    }
    totals[OWN] = median_cost(batches, request->rounds);
    report_coverage(tasks.count, rejected, counts[PEER] ? counts[OWN] : 0);
    report_totals(bench, request, totals, counts);
}
