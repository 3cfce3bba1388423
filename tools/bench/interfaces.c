/* Measurements through shaderc's and glslang's interfaces, with the two builds of engine.cpp. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/bench/bench.h"

/* The sides take turns this often, so that a change in the machine's load falls on both. */
enum { TURNS = 3 };

/* The fragment shader that has the name of this vertex shader, or NULL. */
static const char *fragment_partner(Arena *arena, const Task *task)
{
    if (strcmp(task->stage, "vert") != 0)
        return NULL;
    const char *path = arena_format(arena, "%.*sfrag", (int)(strlen(task->path) - strlen("vert")), task->path);
    return access(path, R_OK) == 0 ? path : NULL;
}

/* Returns the tasks that the list has a line for. */
static Tasks write_list(Bench *bench, const Request *request, bool pairs, const char *path)
{
    Tasks all = load_tasks(bench, request), listed = {0};
    FILE *list = fopen(path, "w");
    for (unsigned i = 0; list && i < all.count; i += request->every) {
        const Task *task = &all.items[i];
        const char *partner = pairs ? fragment_partner(bench->arena, task) : NULL;
        if (pairs && !partner)
            continue;
        fprintf(list, "%s%s%s\n", task->path, partner ? "\t" : "", partner ? partner : "");
        PUSH(bench->arena, &listed, *task);
    }
    if (!list || fclose(list) != 0)
        fail("cannot write '%s'", path);
    return listed;
}

/* Fills in every TURNS-th cost. */
static void run_engine(const char *command, Cost *costs, unsigned count)
{
    FILE *output = popen(command, "r");
    unsigned done = 0;
    for (char line[128], *rest; output && done < count && fgets(line, sizeof line, output); done++) {
        costs[(size_t)done * TURNS].wall = strtod(line, &rest);
        costs[(size_t)done * TURNS].processor = strtod(rest, NULL);
    }
    if (!output || pclose(output) != 0 || done != count)
        fail("this failed: %s", command);
}

static void measure_interface(Bench *bench, const Request *request, const char *interface, bool pairs)
{
    static const char *const engines[] = {[OWN] = "own-engine", [PEER] = "peer-engine"};
    const char *list = arena_format(bench->arena, "%s/list", bench->scratch);
    Tasks tasks = write_list(bench, request, pairs, list);
    Cost *costs[SIDE_COUNT], means[SIDE_COUNT] = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        costs[side] = NEW_ARRAY(bench->arena, Cost, TURNS * tasks.count);
    for (unsigned turn = 0; turn < TURNS; turn++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            run_engine(arena_format(bench->arena, "'%s/%s' %s %u <'%s'", bench->programs, engines[side], interface,
                                    request->rounds, list),
                       costs[side] + turn, tasks.count);
    unsigned count = 0, rejected[SIDE_COUNT] = {0};
    for (size_t i = 0; i < tasks.count; i++) {
        Cost medians[] = {median_cost(&costs[OWN][i * TURNS], TURNS), median_cost(&costs[PEER][i * TURNS], TURNS)};
        if (medians[OWN].wall < 0 || medians[PEER].wall < 0) {
            report_rejection(&tasks.items[i], medians[PEER].wall < 0 ? PEER : OWN, rejected);
            continue;
        }
        for (Side side = 0; side < SIDE_COUNT; side++)
            add_cost(&means[side], medians[side]);
        count++;
    }
    report_coverage(tasks.count, rejected, count);
    report_means(bench, request->name, means, count);
}

void measure_shaderc(Bench *bench, const Request *request)
{
    measure_interface(bench, request, request->optimizes ? "shaderc-O" : "shaderc", false);
}

void measure_glslang(Bench *bench, const Request *request)
{
    measure_interface(bench, request, "glslang-c", false);
}

void measure_pairs(Bench *bench, const Request *request)
{
    measure_interface(bench, request, "glslang-pair", true);
}
