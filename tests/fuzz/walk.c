/* A random walk among the shaders that compile, with the mutator and the oracle of the compiler's fuzzer. Coverage
 * rewards new error messages as much as new code, so libFuzzer spends most of its time on shaders that never reach the
 * validator; here only a mutant that compiles replaces its parent.
 *
 *     fuzz-walk SEED STEPS INPUT... */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/judge.h"
#include "tests/fuzz/mutator.h"

enum { CAPACITY = 4000, LONGEST_WALK = 12 };

typedef struct {
    uint8_t bytes[CAPACITY];
    size_t size;
} Shader;

typedef struct {
    Shader origin, latest;
    unsigned length;
} Walk;

static Shader mutant;

/* It is not safe in a handler, but the process is lost anyway and its input is what matters. */
static void keep_crash(int number)
{
    signal(SIGABRT, SIG_DFL);
    report_finding("a crash", mutant.bytes, mutant.size); // NOLINT(bugprone-signal-handler)
    _Exit(128 + number);
}

static bool compiles(const Shader *shader)
{
    Sample input;
    if (!read_sample(&input, shader->bytes, shader->size))
        return false;
    glslcc_result result = glslcc_compile("input", input.source, input.length, &input.options);
    bool succeeded = result.succeeded;
    if (!succeeded)
        judge_refusal(&result, &input, shader->bytes, shader->size);
    glslcc_release(&result);
    return succeeded;
}

static bool load(Shader *shader, const char *path)
{
    FILE *file = fopen(path, "rb");
    shader->size = file ? fread(shader->bytes, 1, CAPACITY, file) : 0;
    return file && fclose(file) == 0 && shader->size < CAPACITY && compiles(shader);
}

int main(int count, char **arguments)
{
    Walk *walks = calloc((size_t)count, sizeof(Walk));
    unsigned walk_count = 0, validated = 0;
    for (int i = 3; i < count; i++)
        walk_count += load(&walks[walk_count].origin, arguments[i]);
    if (!walk_count) {
        fputs("usage: fuzz-walk SEED STEPS INPUT..., of which some must compile\n", stderr);
        free(walks);
        return 1;
    }
    signal(SIGSEGV, keep_crash);
    signal(SIGFPE, keep_crash);
    signal(SIGABRT, keep_crash);
    unsigned seed = (unsigned)strtoul(arguments[1], NULL, 10) * 2654435761u,
             steps = (unsigned)strtoul(arguments[2], NULL, 10);
    for (unsigned step = 0; step < steps; step++) {
        seed = seed * 1664525u + 1013904223u;
        Walk *walk = &walks[step % walk_count];
        const Shader *other = &walks[(seed >> 8) % walk_count].origin;
        Shader parent = mutant = walk->length % LONGEST_WALK ? walk->latest : walk->origin;
        mutant.size = seed >> 29 ? LLVMFuzzerCustomMutator(mutant.bytes, mutant.size, CAPACITY, seed)
                                 : LLVMFuzzerCustomCrossOver(parent.bytes, parent.size, other->bytes, other->size,
                                                             mutant.bytes, CAPACITY, seed);
        if (memcmp(&mutant, &parent, sizeof mutant) == 0 || !compiles(&mutant))
            continue;
        LLVMFuzzerTestOneInput(mutant.bytes, mutant.size);
        walk->latest = mutant;
        walk->length++;
        validated++;
    }
    printf("%u mutants of %u shaders, of which %u compiled\n", steps, walk_count, validated);
    free(walks);
    return 0;
}
