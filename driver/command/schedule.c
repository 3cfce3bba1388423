/* Runs the jobs. Worker threads only compile; the main thread delivers each job in turn, so the messages and files of a
 * parallel run are those of a serial one. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <signal.h>

#include "driver/command/job.h"

enum { WORKER_STACK_BYTES = 8 * 1024 * 1024 };

typedef struct {
    Job *jobs;
    bool *is_compiled;
    uint32_t count;
    uint32_t next, delivered;
    uint32_t window; /* how many jobs may be started and not yet delivered */
    pthread_mutex_t lock;
    pthread_cond_t progress;
} Queue;

typedef VECTOR(pthread_t) Threads;

static void run_step(void (*step)(Job *job), Job *job)
{
    jmp_buf escape;
    job->arena.escape = &escape;
    if (setjmp(escape))
        job->is_out_of_memory = true;
    else
        step(job);
    job->arena.escape = NULL;
}

/* A finished job holds its memory until its turn, so the workers do not run far ahead of a slow one. */
static uint32_t take_job(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->next < queue->count && queue->next >= queue->delivered + queue->window)
        pthread_cond_wait(&queue->progress, &queue->lock);
    uint32_t index = queue->next++;
    pthread_mutex_unlock(&queue->lock);
    return index;
}

static void *work(void *user)
{
    Queue *queue = user;
    for (uint32_t index; (index = take_job(queue)) < queue->count;) {
        run_step(compile_job, &queue->jobs[index]);
        pthread_mutex_lock(&queue->lock);
        queue->is_compiled[index] = true;
        pthread_cond_broadcast(&queue->progress);
        pthread_mutex_unlock(&queue->lock);
    }
    return NULL;
}

/* Every earlier job has been delivered. */
static void wait_for(Queue *queue, uint32_t index)
{
    pthread_mutex_lock(&queue->lock);
    queue->delivered = index;
    pthread_cond_broadcast(&queue->progress);
    while (!queue->is_compiled[index])
        pthread_cond_wait(&queue->progress, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

/* Workers take no signals, so that the main thread alone can hold them back while it writes. */
static Threads start_workers(const Command *command, Queue *queue)
{
    Threads threads = {0};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (threads.count < command->thread_count && threads.count < queue->count) {
        pthread_t thread;
        int error = pthread_create(&thread, &attributes, work, queue);
        if (error)
            fail(command, "cannot start %u threads: %s", command->thread_count, strerror(error));
        PUSH(command->arena, &threads, thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return threads;
}

Status run_jobs(const Command *command)
{
    uint32_t count = command->links ? 1 : command->inputs.count;
    Queue queue = {.jobs = NEW_ARRAY(command->arena, Job, count),
                   .is_compiled = NEW_ARRAY(command->arena, bool, count),
                   .count = count,
                   .window = command->thread_count + 1,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .progress = PTHREAD_COND_INITIALIZER};
    Messages messages = {command->message_style};
    for (uint32_t i = 0; i < count; i++)
        queue.jobs[i] = (Job){command, &messages, &command->inputs.items[i], command->links ? command->inputs.count : 1,
                              new_arena()};
    Threads threads = command->thread_count > 1 && count > 1 ? start_workers(command, &queue) : (Threads){0};

    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; i < count; i++) {
        if (threads.count)
            wait_for(&queue, i);
        else
            run_step(compile_job, &queue.jobs[i]);
        if (!queue.jobs[i].is_out_of_memory)
            run_step(deliver_job, &queue.jobs[i]);
        if (queue.jobs[i].is_out_of_memory)
            exit_out_of_memory(messages.style, messages.any_printed ? "," : "[");
        if (status == STATUS_SUCCESS)
            status = queue.jobs[i].status;
    }
    end_messages(&messages);
    FOR_EACH(thread, &threads)
        pthread_join(*thread, NULL);
    return status;
}
