#include "driver/command/workers.h"

#include <stdlib.h>

#include "driver/command/job.h"

typedef struct Worker {
    struct Worker *older;
    Work *work;
    void *user;
    unsigned number;
    Thread *thread;
    char token;
} Worker;

/* GNU make, "Sharing Job Slots with GNU make": the last such word of MAKEFLAGS counts. Returns NULL if there is none.
 */
static const char *jobserver_name(Arena *arena)
{
    static const char flag[] = "--jobserver-auth=";
    const char *name = NULL;
    for (const char *rest = getenv("MAKEFLAGS"); rest && (rest = strstr(rest, flag));)
        name = rest += strlen(flag);
    return name ? arena_string(arena, name, strcspn(name, " ")) : NULL;
}

/* Make hides its jobserver from a recipe without a '+', and then means it to be one job. */
Workers plan_workers(const Command *command)
{
    const char *name = command->batch_path ? jobserver_name(command->arena) : NULL;
    Jobserver *jobserver = name ? open_jobserver(command->arena, name) : NULL;
    unsigned threads = command->thread_count;
    if (!threads)
        threads = command->batch_path && (jobserver || !name) ? count_processors() : 1;
    return (Workers){command->arena, .limit = threads - 1, .jobserver = jobserver};
}

static void run_worker(void *user)
{
    const Worker *worker = user;
    worker->work(worker->user, worker->number);
}

/* If the system has no more threads to give, those that run already do all the work. */
void start_worker(Workers *workers, Work *work, void *user)
{
    char token = 0;
    if (workers->jobserver && !take_token(workers->jobserver, &token))
        return;
    if (!workers->count)
        share_pool(workers->arena);
    Worker *worker = NEW(workers->arena, Worker);
    *worker = (Worker){workers->started, work, user, workers->count + 1, NULL, token};
    if (!start_thread(workers->arena, run_worker, worker, &worker->thread)) {
        workers->started = worker;
        workers->count++;
        return;
    }
    workers->limit = workers->count;
    if (workers->jobserver)
        return_token(workers->jobserver, token);
}

void finish_workers(Workers *workers)
{
    for (const Worker *worker = workers->started; worker; worker = worker->older) {
        join_thread(worker->thread);
        if (workers->jobserver)
            return_token(workers->jobserver, worker->token);
    }
}
