/* The library inside a host that is not kind to it: failing allocations, many threads on small stacks, and a locale
 * with a decimal comma. Under ThreadSanitizer this also finds any state that compilations share. */
#define _POSIX_C_SOURCE 200809L
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/glslcc.h"

enum { THREADS = 8, ROUNDS = 10, FUNCTIONS = 300, NESTING = 240 };

/* A sanitizer's frames are several times as large. */
#ifdef SANITIZED
enum { STACK_SIZE = 8 * 1024 * 1024 };
#else
enum { STACK_SIZE = 512 * 1024 };
#endif

static int passed, failed;

static void check(bool holds, const char *name)
{
    ++*(holds ? &passed : &failed);
    if (!holds)
        printf("FAIL %s\n", name);
}

/* Large enough to need many allocations in every phase, and nested almost to the limit. */
static char *write_shader(const char *last_statement)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fputs("#version 460\n#include \"header.glsl\"\nfloat f0(float x) { return x; }\n", out);
    for (int i = 1; i <= FUNCTIONS; i++)
        fprintf(out, "float f%d(float x) { for (int i = 0; i < n; i++) x = STEP(x) + %d.0; return f%d(x); }\n", i, i,
                i - 1);
    fputs("void main() { value = ", out);
    for (int i = 0; i < NESTING; i++)
        fputs("abs(", out);
    fprintf(out, "f%d(value)", FUNCTIONS);
    for (int i = 0; i < NESTING; i++)
        fputc(')', out);
    fprintf(out, "; %s }\n", last_statement);
    fclose(out);
    return text;
}

static glslcc_included_file include_header(void *user, const char *requested, const char *includer, bool angled)
{
    (void)user, (void)includer, (void)angled;
    static const char header[] = "#define STEP(x) (x * 0.1234567890123456789)\n"
                                 "layout(binding = 0) buffer Data { float value; int n; };\n";
    return (glslcc_included_file){requested, header, sizeof header - 1, NULL};
}

static glslcc_result compile(const char *shader, glslcc_allocator allocator)
{
    glslcc_options options = {
        .optimization = GLSLCC_OPTIMIZE_SPEED, .reflect = true, .include = include_header, .allocator = allocator};
    return glslcc_compile("shader.comp", shader, strlen(shader), &options);
}

typedef struct {
    size_t calls, failing_call, live;
} Heap;

static void *allocate(void *user, size_t size)
{
    Heap *heap = user;
    if (++heap->calls == heap->failing_call)
        return NULL;
    heap->live++;
    return malloc(size);
}

static void release(void *user, void *block)
{
    ((Heap *)user)->live--;
    free(block);
}

static bool survives_each_failure(const char *shader)
{
    for (size_t failing_call = 1;; failing_call++) {
        Heap heap = {.failing_call = failing_call};
        glslcc_result result = compile(shader, (glslcc_allocator){allocate, release, &heap});
        bool was_hit = heap.calls >= failing_call;
        bool is_reported =
            !result.succeeded && !result.words && result.diagnostic_count && strstr(result.log, "memory");
        glslcc_release(&result);
        if (heap.live || was_hit != is_reported)
            return false;
        if (!was_hit)
            return failing_call > 3;
    }
}

typedef struct {
    const char *shader;
    glslcc_result expected;
} Job;

static bool gives_expected(const Job *job)
{
    glslcc_result result = compile(job->shader, (glslcc_allocator){0});
    bool is_same = result.succeeded && result.word_count == job->expected.word_count &&
                   memcmp(result.words, job->expected.words, result.word_count * sizeof *result.words) == 0;
    glslcc_release(&result);
    return is_same;
}

/* Returns NULL if any round differed. */
static void *compile_repeatedly(void *job)
{
    for (int round = 0; round < ROUNDS; round++)
        if (!gives_expected(job))
            return NULL;
    return job;
}

static bool threads_agree(Job *job)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], &attributes, compile_repeatedly, job) != 0)
            abort();
    bool agree = true;
    for (int i = 0; i < THREADS; i++) {
        void *outcome;
        agree &= pthread_join(threads[i], &outcome) == 0 && outcome;
    }
    return agree;
}

int main(void)
{
    char *valid = write_shader(""), *invalid = write_shader("value = wrong;");
    Job job = {valid, compile(valid, (glslcc_allocator){0})};
    check(job.expected.succeeded, job.expected.log);
    check(survives_each_failure(valid), "each allocation fails in turn");
    check(survives_each_failure(invalid), "each allocation fails in turn, in a shader with an error");
    check(threads_agree(&job), "threads with small stacks give the same module");
    bool has_locale = setlocale(LC_NUMERIC, "comma") && localeconv()->decimal_point[0] == ',';
    if (has_locale)
        check(gives_expected(&job), "a locale with a decimal comma gives the same module");
    printf("faults: %d passed, %d failed, %d skipped\n", passed, failed, !has_locale);
    glslcc_release(&job.expected);
    free(valid);
    free(invalid);
    return failed != 0;
}
