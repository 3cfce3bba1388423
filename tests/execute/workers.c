#define _GNU_SOURCE
#include "tests/execute/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/execute/session.h"

/* Only there so that a miscompiled loop fails its test and does not hang the run. */
enum { WATCHDOG_SECONDS = 300, NO_RUN = -1 };

typedef struct {
    pid_t process;
    int run;
} Worker;

/* In memory that the parent and the workers share. A run is one test with one set of options. */
typedef struct {
    atomic_int next_run, passed, skipped;
    atomic_flag has_named_device;
    Worker workers[];
} Progress;

static int count_runs(const Plan *plan)
{
    return (int)(plan->tests.count * plan->option_sets.count);
}

static const Test *test_of(const Plan *plan, int run)
{
    return &plan->tests.items[(unsigned)run / plan->option_sets.count];
}

static const char *options_of(const Plan *plan, int run)
{
    return plan->option_sets.items[(unsigned)run % plan->option_sets.count];
}

/* One write, so that the lines of two processes do not mix. */
static void report(const Plan *plan, int run, const char *outcome, const char *detail)
{
    const Test *test = test_of(plan, run);
    const char *options = options_of(plan, run);
    printf("%s %s:%u: %s%s\n%s", outcome, test->path, test->line, test->name,
           *options ? arena_format(arena, " (%s)", options) : "", detail);
    fflush(stdout);
}

static const char *worker_file(const Plan *plan, unsigned index, const char *name)
{
    return arena_format(arena, "%s/%u%s", plan->folder, index, name);
}

static void restart_log(const char *path)
{
    int log = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (log < 0 || dup2(log, STDERR_FILENO) < 0)
        fail("error: cannot write '%s': %s", path, strerror(errno));
    close(log);
}

static void work(const Plan *plan, Progress *progress, unsigned index)
{
    const char *folder = worker_file(plan, index, ""), *log = worker_file(plan, index, "/log");
    mkdir(folder, 0777);
    restart_log(log);
    Device *device = device_open(plan->device);
    if (!atomic_flag_test_and_set(&progress->has_named_device))
        dprintf(STDOUT_FILENO, "Running %u tests on %s\n", plan->tests.count, device->name);

    for (int run; (run = progress->next_run++) < count_runs(plan);) {
        progress->workers[index].run = run;
        restart_log(log);
        alarm(WATCHDOG_SECONDS);
        Words compiler = {0};
        PUSH(arena, &compiler, plan->compiler);
        PUSH(arena, &compiler, "--target-env=vulkan1.2");
        split_words(&compiler, options_of(plan, run));
        const char *missing = run_test(device, test_of(plan, run), compiler, folder);
        ++*(missing ? &progress->skipped : &progress->passed);
        if (plan->verbose)
            report(plan, run, missing ? "SKIP" : "PASS",
                   missing ? arena_format(arena, "the device lacks %s\n", missing) : "");
    }
    progress->workers[index].run = NO_RUN;
    device_close(device);
}

static void start_worker(const Plan *plan, Progress *progress, unsigned index)
{
    progress->workers[index].run = NO_RUN;
    pid_t process = fork();
    if (process < 0)
        fail("error: cannot start a worker: %s", strerror(errno));
    if (process == 0) {
        work(plan, progress, index);
        _Exit(EXIT_SUCCESS);
    }
    progress->workers[index].process = process;
}

static const char *worker_output(const Plan *plan, unsigned index, int status)
{
    const char *log = read_file(worker_file(plan, index, "/log")).items;
    return WIFSIGNALED(status) ? arena_format(arena, "%sended by a signal: %s\n", log, strsignal(WTERMSIG(status)))
                               : log;
}

bool run_plan(const Plan *plan)
{
    Progress *progress = mmap(NULL, sizeof(Progress) + plan->worker_count * sizeof(Worker), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        fail("error: out of memory");
    for (unsigned i = 0; i < plan->worker_count; i++)
        start_worker(plan, progress, i);

    const char *device_failure = NULL;
    int status;
    for (pid_t process; (process = wait(&status)) > 0;) {
        unsigned index = 0;
        while (progress->workers[index].process != process)
            index++;
        if (progress->workers[index].run != NO_RUN) {
            report(plan, progress->workers[index].run, "FAIL", worker_output(plan, index, status));
            start_worker(plan, progress, index);
        } else if (status != 0) {
            device_failure = worker_output(plan, index, status);
        }
    }
    if (device_failure)
        fputs(device_failure, stderr);
    int failed = count_runs(plan) - progress->passed - progress->skipped;
    printf("execute: %d passed, %d failed%s\n", progress->passed, failed,
           progress->skipped ? arena_format(arena, ", %d skipped", progress->skipped) : "");
    return !device_failure && failed == 0 && progress->passed > 0;
}
