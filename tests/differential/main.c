/* Differential testing: generates a random program from each of a range of seeds, compiles it in several ways, runs
 * each module, and compares the buffers with what an interpreter, the model, says they must hold.
 *
 *     differential [--optimized] [--reduce] [--print] [--print-qualified] SEED COUNT
 *
 * A failing program is printed, and with --reduce it is cut down first. --print prints the programs and runs nothing. A
 * seed goes through these steps:
 *
 *     generator.c    makes a tree, say for    v1 = 7; v0 = v1 * 2 + v2;    where v2 was never written
 *     model.c        stops at the read of v2, which becomes the literal 1, and then finds that v0 is 15
 *     judge.c        compiles the text from print.c, validates and runs the module, and looks for 15 in the buffer
 */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/differential/judge.h"

enum { SECONDS_FOR_COMPILER = 120 };

/* The state of the run, in memory shared with a worker process. So a crash or a hang in a compiler or the driver loses
 * one seed, and a new worker goes on from the next. */
typedef struct {
    unsigned long seed, end;
    bool only_optimizes, reduces, prints, prints_qualified;
    const Compiler *compiler; /* the one at work */
    unsigned passed, failed, peer_faults;
} Run;

static void *allocate(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    if (!block)
        fail("error: out of memory");
    return block;
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

static const char *const faults[] = {
    [VERDICT_REJECTED] = "rejected", [VERDICT_INVALID] = "invalid module", [VERDICT_WRONG] = "wrong result"};

static bool keeps_qualifiers(Run *run, Arena *arena, const Compiler *compiler)
{
    run->compiler = compiler;
    const QualifiedProgram *program = generate_qualified_program(arena, run->seed);
    Verdict verdict = judge_qualifiers(program, compiler);
    if (verdict.kind != VERDICT_CORRECT)
        printf("%sseed %lu, %s: %s: %s\n", program->shader.text, run->seed, compiler->name, faults[verdict.kind],
               verdict.detail);
    return verdict.kind == VERDICT_CORRECT;
}

static bool passes(Run *run, Device *device, Program *program, const Compiler *compiler)
{
    run->compiler = compiler;
    alarm(SECONDS_FOR_COMPILER);
    Verdict verdict = judge(device, program, compiler);
    alarm(0);
    if (verdict.kind == VERDICT_CORRECT)
        return true;
    if (run->reduces) {
        reduce(device, program, compiler, verdict.kind);
        verdict = judge(device, program, compiler);
    }
    if (run->reduces || compiler != &peer_compiler)
        fputs(print_program(program), stdout);
    printf("seed %lu, %s: %s: %s\n", run->seed, compiler->name, faults[verdict.kind], verdict.detail);
    return false;
}

/* If glslcc agrees with the model, a failure of the peer, glslc, is reported but does not fail the run. */
static void test_program(Run *run, Device *device, Program *program)
{
    /* own_compilers[0] emits debug information, which older validators refuse. So it runs only when the peer is linked,
     * because that build uses the pinned versions of the tools. */
    unsigned first = run->only_optimizes ? OWN_COMPILER_COUNT - 1 : &peer_compiler ? 0 : 1;
    for (unsigned i = first; i < OWN_COMPILER_COUNT; i++)
        if (!keeps_qualifiers(run, program->arena, &own_compilers[i])) {
            run->failed++;
            return;
        }
    for (unsigned i = first; i < OWN_COMPILER_COUNT; i++)
        if (!passes(run, device, program, &own_compilers[i])) {
            if (&peer_compiler && judge(device, program, &peer_compiler).kind == VERDICT_WRONG)
                printf("seed %lu: %s differs from the model too\n", run->seed, peer_compiler.name);
            run->failed++;
            return;
        }
    run->peer_faults += &peer_compiler && !passes(run, device, program, &peer_compiler);
    run->passed++;
}

static void work(Run *run)
{
    /* Each pipeline runs once, so optimising or caching it would be wasted. */
    setenv("GALLIVM_PERF", "nopt", false);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    setenv("LP_NUM_THREADS", "0", false);
    Device *device = run->prints ? NULL : device_open(getenv("DEVICE"));
    for (; run->seed < run->end; run->seed++) {
        Arena arena = {.allocator = {allocate, release}};
        Program *program = generate_program(&arena, run->seed);
        if (device)
            test_program(run, device, program);
        else
            fputs(run->prints_qualified ? generate_qualified_program(&arena, run->seed)->shader.text
                                        : print_program(program),
                  stdout);
        arena_release(&arena);
    }
    if (device)
        device_close(device);
}

static void report_crash(Run *run, int status)
{
    if (!run->compiler)
        fail("error: the run stopped before its first compile");
    printf("seed %lu, %s: %s in the compiler or the driver\n", run->seed++, run->compiler->name,
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "Error");
    bool by_peer = run->compiler == &peer_compiler;
    run->peer_faults += by_peer;
    run->passed += by_peer;
    run->failed += !by_peer;
}

static void supervise(Run *run)
{
    while (run->seed < run->end) {
        run->compiler = NULL;
        pid_t worker = fork();
        if (worker == 0) {
            work(run);
            exit(EXIT_SUCCESS);
        }
        int status;
        if (waitpid(worker, &status, 0) != worker)
            fail("error: cannot start a worker");
        if (status != 0)
            report_crash(run, status);
    }
}

int main(int count, char **arguments)
{
    Run *run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (; count > 3; count--) {
        const char *option = *++arguments;
        if (strcmp(option, "--reduce") == 0)
            run->reduces = true;
        else if (strcmp(option, "--optimized") == 0)
            run->only_optimizes = true;
        else if (strcmp(option, "--print") == 0)
            run->prints = true;
        else if (strcmp(option, "--print-qualified") == 0)
            run->prints = run->prints_qualified = true;
        else
            break;
    }
    if (count != 3 || strtoul(arguments[2], NULL, 10) == 0)
        fail("usage: differential [--optimized] [--reduce] [--print] [--print-qualified] SEED COUNT");
    run->seed = strtoul(arguments[1], NULL, 10);
    run->end = run->seed + strtoul(arguments[2], NULL, 10);
    setvbuf(stdout, NULL, _IOLBF, 0);
    supervise(run);
    if (run->prints)
        return EXIT_SUCCESS;
    if (run->failed)
        printf("To reduce a failing program: make differential SEED=its-seed COUNT=1 OPTIONS=--reduce\n");
    if (&peer_compiler)
        printf("%s failed on %u of the programs that passed\n", peer_compiler.name, run->peer_faults);
    printf("differential: %u passed, %u failed\n", run->passed, run->failed);
    return run->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
