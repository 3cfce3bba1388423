/* The benchmark. Each measurement runs glslcc and its peer, glslc or libshaderc, alternately on the same shaders, so
 * that a busy machine slows both alike and their ratio holds. For example, these steps time whole processes on a folder
 * of shaders, then the libraries with -O, and draw both ratios:
 *
 *     make bench STEPS='process shaders/ library shaders/ -O chart out.svg'
 *
 * docs/performance.md describes the method. */
#ifndef TOOLS_BENCH_BENCH_H
#define TOOLS_BENCH_BENCH_H

#include "base/vector.h"
#include "tools/bench/cost.h"

typedef enum { OWN, PEER, SIDE_COUNT } Side;
typedef VECTOR(const char *) Strings;

/* One compile, as a glslc command line says it. */
typedef struct {
    Strings arguments; /* all but the output */
    const char *path, *stage;
    Strings definitions, include_folders;
    unsigned vulkan_version, spirv_version; /* 12 is 1.2 */
    bool optimizes;
} Task;

typedef VECTOR(Task) Tasks;

/* What the command line says about one measurement. */
typedef struct {
    const char *path, *name;
    unsigned every;  /* measure one task in this many */
    unsigned rounds; /* take the median of this many runs */
    Strings flags;   /* for both commands */
    bool optimizes, preprocesses;
} Request;

typedef struct {
    const char *name;
    double seconds[SIDE_COUNT];
} Bar;

typedef struct {
    Arena *arena;
    const char *commands[SIDE_COUNT];
    const char *programs; /* the folder of the stopwatch and the engines */
    const char *scratch;  /* a folder of this run's own */
    VECTOR(Bar) bars;     /* what has been measured so far */
    bool failed;
} Bench;

_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
/* Returns NULL if the file cannot be read. The caller frees the text. */
char *read_whole_file(const char *path, size_t *length);

/* From a shader, a folder of them, or a file of command lines. */
Tasks load_tasks(Bench *bench, const Request *request);

/* Runs one side's compiler under the stopwatch. The output is removed afterwards, so each run creates a new file. */
Cost run_command(Bench *bench, Side side, const Strings *arguments);

/* The median of each figure. */
Cost median_cost(const Cost *costs, unsigned count);
void add_cost(Cost *total, Cost cost);
/* Prints a comparison, and keeps it for the chart. */
void report_comparison(Bench *bench, const char *name, const Cost costs[SIDE_COUNT]);
void report_means(Bench *bench, const char *name, const Cost totals[SIDE_COUNT], unsigned count);
void report_rejection(const Task *task, Side side, unsigned rejected[SIDE_COUNT]);
void report_coverage(unsigned total, const unsigned rejected[SIDE_COUNT], unsigned measured);

void measure_processes(Bench *bench, const Request *request);
void measure_build(Bench *bench, const Request *request);
void measure_batch(Bench *bench, const Request *request);
void measure_shaderc(Bench *bench, const Request *request);
void measure_glslang(Bench *bench, const Request *request);
void measure_pairs(Bench *bench, const Request *request);
void measure_libraries(Bench *bench, const Request *request);
void measure_instructions(Bench *bench, const Request *request);
void measure_edits(Bench *bench, const Request *request);
void measure_workspace(Bench *bench, const Request *request);
void measure_growth(Bench *bench, const Request *request);
void draw_chart(Bench *bench, const Request *request);

#endif
