/* How glslcc's time and memory grow: each shape of shader is compiled at one size and at ten times that. */
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/wait.h>

#include "tools/bench/bench.h"

/* Linear growth gives 10. The rest allows for caches that the larger shader no longer fits. */
enum { MOST_GROWTH = 25 };

#define MAIN "void main() {\nuint x = data[0];\n"
#define END "data[0] = x;\n}\n"

/* The parts at odd positions are repeated. In them '@' is the repetition, from 1, and '$' the one before. In the others
 * '@' is the size. */
typedef struct {
    const char *name;
    unsigned size;
    const char *parts[7];
    const char *header; /* the text of each repetition's file, "@.glsl" */
    bool is_wrong;
} Shape;

static const Shape shapes[] = {
    {"statements", 100000, {MAIN, "x = x * @u + data[x & 7u];\n", END}},
    {"stores", 100000, {MAIN, "data[@] = data[$] + x;\n", END}},
    {"ifs-over-live-locals",
     30000,
     {MAIN, "uint v@ = data[@];\n", "", "if (data[@] > x) v@ = x;\n", "", "x ^= v@;\n", END}},
    {"loops", 10000, {MAIN, "for (uint i = 0u; i < data[@]; i++) x += data[i];\n", END}},
    {"functions", 20000, {"", "uint f@(uint a) { return a * @u + data[a]; }\n", MAIN, "x = f@(x);\n", END}},
    {"call-chain",
     20000,
     {"uint f0(uint a) { return a; }\n", "uint f@(uint a) { return f$(a + data[@]) * 3u; }\n",
      MAIN "x = f@(x);\n" END}},
    {"doubling-calls",
     2000,
     {"uint f0(uint a) { return data[a]; }\n", "uint f@(uint a) { return f$(a) + f$(a + 1u); }\n",
      MAIN "x = f@(x);\n" END}},
    {"macros", 100000, {"", "#define M@(a) (a ^ @u)\n", MAIN, "x += M@(x);\n", END}},
    {"switch-cases", 15000, {MAIN "switch (x) {\n", "case @u: x = data[@]; break;\n", "}\n" END}},
    {"constant-array", 60000, {"const uint table[] = uint[](0u", ", @u", ");\n" MAIN "x = table[x];\n" END}},
    {"globals", 50000, {"", "uint g@ = @u;\n", MAIN, "g@ += x; x ^= g@;\n", END}},
    {"struct-types", 20000, {"", "struct S@ { uint a; vec2 b; };\n", MAIN, "x += S@(data[x], vec2(x)).a;\n", END}},
    {"includes",
     10000,
     {"#extension GL_GOOGLE_include_directive : require\n", "#include \"@.glsl\"\n", MAIN, "x += x ^ c@;\n", END},
     "const uint c@ = @u;\n"},
    {"long-sum", 100000, {MAIN "x = x", " + data[@]", ";\n" END}},
    {"else-if-chain", 20000, {MAIN, "if (x == @u) x = data[@]; else\n", "x = 0u;\n" END}},
    {"errors", 100000, {MAIN, "x = missing@;\n", END}, .is_wrong = true},
};

static void write_part(FILE *file, const char *part, unsigned number)
{
    for (; *part; part++)
        if (*part == '@' || *part == '$')
            fprintf(file, "%u", number - (*part == '$'));
        else
            putc(*part, file);
}

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail("cannot write '%s'", path);
    return file;
}

static const char *write_shader(Bench *bench, const Shape *shape, unsigned size)
{
    const char *path = arena_format(bench->arena, "%s/%s-%u.comp", bench->scratch, shape->name, size);
    FILE *file = create(path);
    fputs("#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer Data { uint data[]; };\n", file);
    for (unsigned i = 0; i < COUNT_OF(shape->parts) && shape->parts[i]; i++)
        for (unsigned number = i % 2 ? 1 : size; number <= size; number++)
            write_part(file, shape->parts[i], number);
    fclose(file);
    for (unsigned number = 1; shape->header && number <= size; number++) {
        file = create(arena_format(bench->arena, "%s/%u.glsl", bench->scratch, number));
        write_part(file, shape->header, number);
        fclose(file);
    }
    return path;
}

/* Stops at a compile that does not end as it should, and returns that one. */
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
        for (size_t i = 0; i < COUNT_OF(paths); i++)
            costs[i] =
                time_shader(bench, &(Strings){(const char *[]){levels[level], paths[i]}, 2}, rounds, expected_status);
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
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (strcmp(request->path, "all") == 0 || strcmp(request->path, shapes[i].name) == 0) {
            measure_shape(bench, &shapes[i], request->rounds);
            found = true;
        }
    if (!found)
        fail("there is no shape named '%s'", request->path);
}
