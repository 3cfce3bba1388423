/* Measurements in process, as an engine would call each library. */
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/compilers.h"

/* Also warms the peer, which builds its tables of built-ins at the first shader of each stage and version. */
static bool both_accept(Compilation *compilation, unsigned *rejected, unsigned *instruction_counts)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (run_compilation(compilation, side, &instruction_counts[side]).status != 0) {
            report_rejection(compilation->task, side, rejected);
            return false;
        }
    return true;
}

/* malloc puts off coalescing freed blocks until the next large request, which would charge one compiler for the other's
 * frees. This makes that request before the clock starts. */
static void settle_heap(void)
{
    void *volatile block = malloc(100000);
    free(block);
}

static void add_median_costs(Compilation *compilation, unsigned rounds, Cost *totals)
{
    Cost *costs = NEW_ARRAY(compilation->arena, Cost, SIDE_COUNT * rounds);
    for (unsigned round = 0; round < rounds; round++)
        for (Side side = 0; side < SIDE_COUNT; side++) {
            settle_heap();
            costs[side * rounds + round] = run_compilation(compilation, side, NULL);
        }
    for (Side side = 0; side < SIDE_COUNT; side++)
        add_cost(&totals[side], median_cost(&costs[(size_t)side * rounds], rounds));
}

void measure_libraries(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    shaderc_compiler_t peer = shaderc_compiler_initialize();
    Cost costs[SIDE_COUNT] = {0};
    unsigned count = 0, rejected[SIDE_COUNT] = {0}, instruction_counts[SIDE_COUNT];
    for (unsigned i = 0; i < tasks.count; i += request->every) {
        Compilation compilation;
        prepare_compilation(&compilation, bench->arena, peer, &tasks.items[i], request->preprocesses);
        if (both_accept(&compilation, rejected, instruction_counts)) {
            add_median_costs(&compilation, request->rounds, costs);
            count++;
        }
        finish_compilation(&compilation);
    }
    shaderc_compiler_release(peer);
    report_coverage(tasks.count, rejected, count);
    report_means(bench, request->name, costs, count);
}

void measure_instructions(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    shaderc_compiler_t peer = shaderc_compiler_initialize();
    double plain_logarithms[SIDE_COUNT] = {0}, optimized_logarithm = 0;
    unsigned count = 0, rejected[SIDE_COUNT] = {0}, plain[SIDE_COUNT], optimized[SIDE_COUNT];
    for (unsigned i = 0; i < tasks.count; i += request->every) {
        Compilation compilation;
        prepare_compilation(&compilation, bench->arena, peer, &tasks.items[i], false);
        set_optimization(&compilation, false);
        bool accepted = both_accept(&compilation, rejected, plain);
        set_optimization(&compilation, true);
        if (accepted && both_accept(&compilation, rejected, optimized)) {
            for (Side side = 0; side < SIDE_COUNT; side++)
                plain_logarithms[side] += log((double)plain[side] / optimized[PEER]);
            optimized_logarithm += log((double)optimized[OWN] / optimized[PEER]);
            count++;
        }
        finish_compilation(&compilation);
    }
    shaderc_compiler_release(peer);
    report_coverage(tasks.count, rejected, count);
    printf("  instructions relative to glslc -O, geometric mean: glslc %.2f, glslcc %.2f, glslcc -O %.2f\n",
           exp(plain_logarithms[PEER] / count), exp(plain_logarithms[OWN] / count), exp(optimized_logarithm / count));
}
