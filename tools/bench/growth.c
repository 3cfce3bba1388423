/* How glslcc's time and memory grow: each shape of shader is compiled at one size and at ten times that. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "tools/bench/bench.h"

/* The largest accepted ratio between the two sizes. Linear growth gives 10; the margin is for the larger shader no
 * longer fitting in the caches. */
enum { MOST_GROWTH = 25 };

/* A kind of generated shader, which stresses one feature. tools/shapes lists the kinds and writes the shaders. */
typedef struct {
    char name[64];
    unsigned size;
    bool is_wrong, is_linked;
} Shape;

static const char *write_shader(Bench *bench, const Shape *shape, unsigned size)
{
    if (system(arena_format(bench->arena, "tools/shapes %s %u '%s'", shape->name, size, bench->scratch)) != 0)
        fail("cannot write the shape '%s'", shape->name);
    return arena_format(bench->arena, "%s/%s-%u.comp", bench->scratch, shape->name, size);
}

/* A shape that tests linking passes its numbered files as further sources. */
static Strings list_arguments(Bench *bench, const Shape *shape, const char *level, const char *path, unsigned size)
{
    Strings arguments = {0};
    PUSH(bench->arena, &arguments, level);
    PUSH(bench->arena, &arguments, path);
    for (unsigned i = 1; shape->is_linked && i <= size; i++)
        PUSH(bench->arena, &arguments, arena_format(bench->arena, "%s/%u.glsl", bench->scratch, i));
    return arguments;
}

/* Returns the median cost, or the cost of the first compile that ends with an unexpected status. */
static Cost time_shader(Bench *bench, const Strings *arguments, unsigned rounds, int expected_status)
{
    Cost *costs = NEW_ARRAY(bench->arena, Cost, rounds);
    for (unsigned round = 0; round < rounds; round++)
        if ((costs[round] = run_command(bench, OWN, arguments)).status != expected_status)
            return costs[round];
    Cost median = median_cost(costs, rounds);
    median.status = expected_status;
    return median;
}

static const char *fault_of(const Cost *small, const Cost *large, int expected_status)
{
    int status = small->status != expected_status ? small->status : large->status;
    if (status != expected_status)
        return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : status ? "rejected" : "accepted";
    bool linear = large->processor < MOST_GROWTH * small->processor && large->memory < MOST_GROWTH * small->memory;
    return linear ? NULL : "superlinear";
}

static void measure_shape(Bench *bench, const Shape *shape, unsigned rounds)
{
    static const char *const levels[] = {"-O0", "-O"};
    const char *paths[] = {write_shader(bench, shape, shape->size / 10), write_shader(bench, shape, shape->size)};
    int expected_status = W_EXITCODE(shape->is_wrong, 0);
    for (size_t level = 0; level < COUNT_OF(levels); level++) {
        Cost costs[COUNT_OF(paths)];
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            Strings arguments =
                list_arguments(bench, shape, levels[level], paths[i], i ? shape->size : shape->size / 10);
            costs[i] = time_shader(bench, &arguments, rounds, expected_status);
        }
        const char *fault = fault_of(&costs[0], &costs[1], expected_status);
        printf("  %-21s %6u %-3s %8.1f %8.1f %5.1fx %8.1f %7.1f %7.1f %5.1fx%s%s\n", shape->name, shape->size,
               levels[level], costs[0].processor * 1e3, costs[1].processor * 1e3,
               costs[1].processor / costs[0].processor, costs[1].wall * 1e3, costs[0].memory / 1e6,
               costs[1].memory / 1e6, costs[1].memory / costs[0].memory, fault ? "  " : "", fault ? fault : "");
        bench->failed |= fault != NULL;
    }
}

void measure_growth(Bench *bench, const Request *request)
{
    printf("  %-21s %6s %-3s %17s %6s %8s %15s\n", "", "", "", "CPU ms", "", "wall ms", "peak MB");
    printf("  %-21s %6s %-3s %8s %8s %6s %8s %7s %7s\n", "shape", "10 N", "", "N", "10 N", "", "10 N", "N", "10 N");
    bool found = false;
    FILE *list = popen("tools/shapes", "r");
    for (char line[256]; list && fgets(line, sizeof line, list);) {
        Shape shape = {.size = (unsigned)strtoul(strchr(line, ' '), NULL, 10),
                       .is_wrong = strstr(line, " is_refused"),
                       .is_linked = strstr(line, " links")};
        sscanf(line, "%63s", shape.name);
        if (strcmp(request->path, "all") == 0 ? strstr(line, " grows ") != NULL
                                              : strcmp(request->path, shape.name) == 0) {
            measure_shape(bench, &shape, request->rounds);
            found = true;
        }
    }
    if (list)
        pclose(list);
    if (!found)
        fail("there is no shape named '%s'", request->path);
}
