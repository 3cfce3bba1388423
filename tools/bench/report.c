/* Summarises costs, as text and as a chart. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/bench.h"

enum { CHART_WIDTH = 760, CHART_MARGIN = 16, LONGEST_BAR = 420, ROW_HEIGHT = 52, BAR_HEIGHT = 18, TITLE_HEIGHT = 44 };

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_field(const Cost *costs, unsigned count, size_t offset)
{
    double *values = calloc(count, sizeof *values);
    for (unsigned i = 0; i < count; i++)
        memcpy(&values[i], (const char *)&costs[i] + offset, sizeof *values);
    qsort(values, count, sizeof *values, compare_doubles);
    double median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    free(values);
    return median;
}

Cost median_cost(const Cost *costs, unsigned count)
{
    return (Cost){median_field(costs, count, offsetof(Cost, wall)),
                  median_field(costs, count, offsetof(Cost, processor)),
                  median_field(costs, count, offsetof(Cost, memory))};
}

void add_cost(Cost *total, Cost cost)
{
    total->wall += cost.wall;
    total->processor += cost.processor;
    total->memory = cost.memory > total->memory ? cost.memory : total->memory;
}

static const char *duration(Arena *arena, double seconds)
{
    if (seconds >= 1)
        return arena_format(arena, "%.1f s", seconds);
    return arena_format(arena, "%.3g ms", seconds * 1e3);
}

void report_rejection(const Task *task, Side side, unsigned rejected[SIDE_COUNT])
{
    rejected[side]++;
    if (side != OWN)
        return;
    printf("  rejected:");
    FOR_EACH(argument, &task->arguments)
        printf(" %s", *argument);
    printf("\n");
}

void report_coverage(unsigned total, const unsigned rejected[SIDE_COUNT], unsigned measured)
{
    printf("  %u of %u measured; glslcc rejected %u, and the peer %u more\n", measured, total, rejected[OWN],
           rejected[PEER]);
    if (measured == 0)
        fail("there is nothing that both compilers accept");
}

void report_comparison(Bench *bench, const char *name, const Cost costs[SIDE_COUNT])
{
    static const char *const sides[] = {"glslcc", "peer"};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        printf("    %-6s %10s wall %10s CPU", sides[side], duration(bench->arena, costs[side].wall),
               duration(bench->arena, costs[side].processor));
        printf(costs[side].memory > 0 ? " %7.1f MB peak\n" : "\n", costs[side].memory / 1e6);
    }
    printf("    ratio  %9.1fx wall %9.1fx CPU\n", costs[PEER].wall / costs[OWN].wall,
           costs[PEER].processor / costs[OWN].processor);
    PUSH(bench->arena, &bench->bars, (Bar){name, {costs[OWN].processor, costs[PEER].processor}});
}

void report_means(Bench *bench, const char *name, const Cost totals[SIDE_COUNT], unsigned count)
{
    Cost means[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        means[side] = (Cost){totals[side].wall / count, totals[side].processor / count};
    printf("  the mean shader:\n");
    report_comparison(bench, name, means);
}

static double speedup(const Bar *bar)
{
    return bar->seconds[PEER] / bar->seconds[OWN];
}

static void draw_bar(Bench *bench, FILE *file, const Bar *bar, unsigned top, double largest)
{
    double length = LONGEST_BAR * speedup(bar) / largest;
    fprintf(file, "<text x='%d' y='%u'>", CHART_MARGIN, top + 14);
    for (const char *next = bar->name; *next; next++)
        fprintf(file, *next == '<' || *next == '&' ? "&#%d;" : "%c", *next);
    fprintf(file, "</text>\n<rect x='%d' y='%u' width='%.1f' height='%d' fill='#2a6fb0'/>\n", CHART_MARGIN, top + 21,
            length, BAR_HEIGHT);
    fprintf(file, "<text x='%.1f' y='%u'><tspan font-weight='bold'>%.1f&#215;</tspan> (%s against %s)</text>\n",
            CHART_MARGIN + length + 8, top + 35, speedup(bar), duration(bench->arena, bar->seconds[OWN]),
            duration(bench->arena, bar->seconds[PEER]));
}

void draw_chart(Bench *bench, const Request *request)
{
    FILE *file = fopen(request->path, "w");
    if (!file)
        fail("cannot write '%s'", request->path);
    double largest = 1;
    FOR_EACH(bar, &bench->bars)
        largest = speedup(bar) > largest ? speedup(bar) : largest;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%u' font-family='sans-serif' font-size='14'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='%d' y='28' font-size='16' font-weight='bold'>Times faster than glslc, by CPU time</text>\n",
            CHART_WIDTH, TITLE_HEIGHT + bench->bars.count * ROW_HEIGHT + CHART_MARGIN, CHART_MARGIN);
    for (unsigned i = 0; i < bench->bars.count; i++)
        draw_bar(bench, file, &bench->bars.items[i], TITLE_HEIGHT + i * ROW_HEIGHT, largest);
    if (fputs("</svg>\n", file) == EOF || fclose(file) != 0)
        fail("cannot write '%s'", request->path);
}
