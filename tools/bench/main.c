/* Reads a list of measurements from the command line, and makes them in order. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/bench.h"

static const char usage[] =
    "usage: bench GLSLCC GLSLC PROGRAMS-FOLDER SCRATCH-FOLDER STEP...\n"
    "A step is one of these, and then its options:\n"
    "  process SHADERS       whole processes: the median shader\n"
    "  build SHADERS         whole processes: the total\n"
    "  batch SHADERS         the same as one --batch\n"
    "  library SHADERS       in process, in turns: the mean shader\n"
    "  shaderc SHADERS       back to back through shaderc's interface\n"
    "  glslang SHADERS       the same through glslang's C interface\n"
    "  pairs SHADERS         the same through its classes, linked and reflected\n"
    "  instructions SHADERS  the size of the code\n"
    "  edit SHADERS          the language server: from an edit to its diagnostics\n"
    "  workspace COUNT       the language server among so many shaders: keystrokes, saves and a rename\n"
    "  growth SHAPE|all      time and memory at N and 10 N\n"
    "  chart FILE.svg        draw the comparisons made so far\n"
    "Options: -O, --flag FLAG, --preprocessed, --every N, --rounds N, --name TEXT";

static const struct {
    const char *name;
    void (*run)(Bench *bench, const Request *request);
} steps[] = {
    {"process", measure_processes}, {"build", measure_build},
    {"library", measure_libraries}, {"instructions", measure_instructions},
    {"growth", measure_growth},     {"chart", draw_chart},
    {"edit", measure_edits},        {"workspace", measure_workspace},
    {"batch", measure_batch},       {"shaderc", measure_shaderc},
    {"glslang", measure_glslang},   {"pairs", measure_pairs},
};

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static void *allocate(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    if (!block)
        fail("out of memory");
    return block;
}

static const char *take_word(char ***arguments)
{
    if (!**arguments)
        fail("%s", usage);
    return *(*arguments)++;
}

static unsigned take_count(char ***arguments)
{
    const char *word = take_word(arguments);
    long count = strtol(word, NULL, 10);
    if (count <= 0 || count > UINT16_MAX)
        fail("'%s' is not a count", word);
    return (unsigned)count;
}

static Request take_request(Arena *arena, const char *step, char ***arguments)
{
    Request request = {take_word(arguments), .every = 1, .rounds = 3};
    while (**arguments && ***arguments == '-') {
        const char *option = take_word(arguments);
        if (strcmp(option, "-O") == 0)
            request.optimizes = true;
        else if (strcmp(option, "--preprocessed") == 0)
            request.preprocesses = true;
        else if (strcmp(option, "--flag") == 0)
            PUSH(arena, &request.flags, take_word(arguments));
        else if (strcmp(option, "--every") == 0)
            request.every = take_count(arguments);
        else if (strcmp(option, "--rounds") == 0)
            request.rounds = take_count(arguments);
        else if (strcmp(option, "--name") == 0)
            request.name = take_word(arguments);
        else
            fail("%s", usage);
    }
    if (request.name)
        return request;
    request.name = arena_format(arena, "%s %s%s%s", step, request.path, request.optimizes ? " -O" : "",
                                request.preprocesses ? " --preprocessed" : "");
    FOR_EACH(flag, &request.flags)
        request.name = arena_join(arena, request.name, " ", *flag);
    return request;
}

static void take_step(Bench *bench, char ***arguments)
{
    const char *name = take_word(arguments);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (strcmp(name, steps[i].name) == 0) {
            Request request = take_request(bench->arena, name, arguments);
            printf("%s\n", request.name);
            steps[i].run(bench, &request);
            return;
        }
    fail("%s", usage);
}

int main(int count, char **arguments)
{
    (void)count;
    static Arena arena = {.allocator = {allocate}};
    Bench bench = {&arena};
    arguments++;
    for (Side side = 0; side < SIDE_COUNT; side++)
        bench.commands[side] = take_word(&arguments);
    bench.programs = take_word(&arguments);
    bench.scratch = take_word(&arguments);
    setvbuf(stdout, NULL, _IOLBF, 0);
    do
        take_step(&bench, &arguments);
    while (*arguments);
    return bench.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
