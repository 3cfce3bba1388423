/* Runs the jobs. Worker threads only compile; the main thread delivers each job in turn, so the messages and files of a
 * parallel run are those of a serial one. */
#include "driver/command/job.h"

typedef struct {
    Job *jobs;
    bool *is_compiled;
    uint32_t count;
    uint32_t next, delivered;
    uint32_t window; /* how many jobs may be started and not yet delivered */
    Monitor *monitor;
} Queue;

typedef VECTOR(Thread *) Threads;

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
    enter_monitor(queue->monitor);
    while (queue->next < queue->count && queue->next >= queue->delivered + queue->window)
        await_change(queue->monitor);
    uint32_t index = queue->next++;
    leave_monitor(queue->monitor);
    return index;
}

static void work(void *user)
{
    Queue *queue = user;
    for (uint32_t index; (index = take_job(queue)) < queue->count;) {
        run_step(compile_job, &queue->jobs[index]);
        enter_monitor(queue->monitor);
        queue->is_compiled[index] = true;
        announce_change(queue->monitor);
        leave_monitor(queue->monitor);
    }
}

/* Waits until this job is compiled. Every earlier job has been delivered by now. */
static void wait_for(Queue *queue, uint32_t index)
{
    enter_monitor(queue->monitor);
    queue->delivered = index;
    announce_change(queue->monitor);
    while (!queue->is_compiled[index])
        await_change(queue->monitor);
    leave_monitor(queue->monitor);
}

static Threads start_workers(const Command *command, Queue *queue)
{
    Threads threads = {0};
    queue->monitor = new_monitor(command->arena);
    while (threads.count < command->thread_count && threads.count < queue->count) {
        Thread *thread;
        int error = start_thread(command->arena, work, queue, &thread);
        if (error)
            fail(command, "cannot start %u threads: %s", command->thread_count, strerror(error));
        PUSH(command->arena, &threads, thread);
    }
    return threads;
}

Status run_jobs(const Command *command)
{
    uint32_t count = command->links ? 1 : command->inputs.count;
    Queue queue = {.jobs = NEW_ARRAY(command->arena, Job, count),
                   .is_compiled = NEW_ARRAY(command->arena, bool, count),
                   .count = count,
                   .window = command->thread_count + 1};
    Messages messages = {command->message_style};
    for (uint32_t i = 0; i < count; i++)
        queue.jobs[i] = (Job){command, &messages, &command->inputs.items[i], command->links ? command->inputs.count : 1,
                              new_arena()};
    if (count == 1)
        queue.jobs->arena.allocator = single_use_allocator(command->arena);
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
        join_thread(*thread);
    return status;
}
