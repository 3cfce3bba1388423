/* Runs the jobs. Any thread may compile one, but only the main thread reads commands and delivers jobs, each in its
 * turn. So the messages and files of a parallel run are those of a serial one.
 *
 * The jobs at hand are in a ring, with three counters:
 *
 *     delivered <= started <= queued <= delivered + capacity
 *
 * Whenever the oldest job is not ready, the main thread compiles too. So one thread needs no worker at all, and with
 * several, none sleeps while there is work. */
#include "driver/command/run.h"
#include "driver/command/workers.h"

/* Enough that one slow job seldom leaves the other threads idle. */
enum { JOBS_PER_THREAD = 8 };

typedef struct {
    Job job;
    bool is_compiled, ends_run;
} Slot;

typedef struct {
    const Command *command;
    Batch *batch;    /* or NULL */
    FileCache files; /* of a batch */
    BatchRule rule;
    Run *run; /* whose jobs are being queued, or NULL */
    uint32_t next_input;
    Status status;

    Workers workers;
    glslcc_scan_cache **scan_caches; /* of a batch: one for each thread */
    Monitor *monitor;                /* guards the rest */
    Slot *ring;
    uint32_t capacity; /* a power of two */
    uint64_t delivered, started, queued;
    bool is_over;
} Schedule;

static Slot *slot_at(const Schedule *schedule, uint64_t position)
{
    return &schedule->ring[position & (schedule->capacity - 1)];
}

static bool is_idle(const Schedule *schedule)
{
    return schedule->delivered == schedule->queued;
}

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

/* Compiling. The monitor is held on entry to each of these, and on return. */

static void compile_next(Schedule *schedule, unsigned thread)
{
    Slot *slot = slot_at(schedule, schedule->started++);
    Job *job = &slot->job;
    leave_monitor(schedule->monitor);
    job->scan_cache = schedule->batch ? schedule->scan_caches[thread] : NULL;
    if (job->input_count)
        run_step(compile_job, job);
    if (schedule->capacity > 1 && !job->is_out_of_memory)
        run_step(release_compiler_memory, job);
    enter_monitor(schedule->monitor);
    slot->is_compiled = true;
    announce_change(schedule->monitor);
}

static void compile_or_wait(Schedule *schedule, unsigned thread)
{
    if (schedule->started < schedule->queued)
        compile_next(schedule, thread);
    else
        await_change(schedule->monitor);
}

static void work(void *user, unsigned thread)
{
    Schedule *schedule = user;
    enter_monitor(schedule->monitor);
    while (!schedule->is_over)
        compile_or_wait(schedule, thread);
    leave_monitor(schedule->monitor);
}

/* Queueing */

static Job new_job(Schedule *schedule, Run *run, const Input *inputs, uint32_t count)
{
    return (Job){&run->command,
                 run,
                 inputs,
                 count,
                 new_pooled_arena(),
                 schedule->batch ? &schedule->files : NULL,
                 .status = run->complaint ? STATUS_USAGE_OR_IO : STATUS_SUCCESS,
                 .failure = run->complaint};
}

static void clear_caches(Schedule *schedule)
{
    clear_file_cache(&schedule->files);
    for (unsigned i = 0; i <= schedule->workers.count; i++)
        *schedule->scan_caches[i] = (glslcc_scan_cache){0};
}

/* Returns whether there was one. A line that is no command gets a job without inputs, to fail in its turn. */
static bool queue_job(Schedule *schedule)
{
    if (!schedule->run && schedule->batch)
        schedule->run = read_batch_line(schedule->batch, is_idle(schedule));
    Run *run = schedule->run;
    if (!run)
        return false;
    uint32_t total = run->complaint ? 0 : run->command.inputs.count, count = !total || run->command.links ? total : 1;
    const Input *inputs = total ? &run->command.inputs.items[schedule->next_input] : NULL;
    schedule->next_input += count;
    bool ends_run = schedule->next_input == total;
    if (ends_run) {
        schedule->run = NULL;
        schedule->next_input = 0;
    }
    *slot_at(schedule, schedule->queued) = (Slot){new_job(schedule, run, inputs, count), false, ends_run};
    enter_monitor(schedule->monitor);
    schedule->queued++;
    announce_change(schedule->monitor);
    leave_monitor(schedule->monitor);
    return true;
}

static void add_worker(Schedule *schedule)
{
    Workers *workers = &schedule->workers;
    if (schedule->queued - schedule->delivered <= workers->count + 1 || workers->count == workers->limit)
        return;
    if (schedule->batch && !schedule->scan_caches[workers->count + 1])
        schedule->scan_caches[workers->count + 1] = NEW(schedule->command->arena, glslcc_scan_cache);
    start_worker(workers, work, schedule);
}

/* Full caches can be cleared only when no job is at hand, so nothing is queued until then. */
static void fill_ring(Schedule *schedule)
{
    if (schedule->batch && is_cache_full(&schedule->files)) {
        if (!is_idle(schedule))
            return;
        clear_caches(schedule);
    }
    while (schedule->queued - schedule->delivered < schedule->capacity && queue_job(schedule))
        add_worker(schedule);
}

/* A line has written a file that some line reads. The jobs at hand may have seen the old one, so they start again. */
static void restart_jobs(Schedule *schedule)
{
    enter_monitor(schedule->monitor);
    uint64_t queued = schedule->queued;
    schedule->queued = schedule->started;
    for (uint64_t i = schedule->delivered; i < schedule->started; i++) {
        Slot *slot = slot_at(schedule, i);
        while (!slot->is_compiled)
            await_change(schedule->monitor);
        release_job(&slot->job);
        *slot =
            (Slot){new_job(schedule, slot->job.run, slot->job.inputs, slot->job.input_count), false, slot->ends_run};
    }
    clear_caches(schedule);
    schedule->started = schedule->delivered;
    schedule->queued = queued;
    announce_change(schedule->monitor);
    leave_monitor(schedule->monitor);
}

/* Delivering */

static void deliver(Job *job)
{
    if (!job->is_out_of_memory)
        run_step(deliver_job, job);
    if (job->is_out_of_memory) {
        print_out_of_memory(job->run);
        job->status = STATUS_USAGE_OR_IO;
    }
    if (job->run->status == STATUS_SUCCESS)
        job->run->status = job->status;
}

static void end_run(Schedule *schedule, Run *run)
{
    end_messages(run);
    if (schedule->status == STATUS_SUCCESS)
        schedule->status = run->status;
    if (run->line) {
        show_batch_progress(schedule->batch, run->line);
        Arena arena = run->arena;
        arena_release(&arena);
    }
}

static void deliver_oldest(Schedule *schedule)
{
    Slot *slot = slot_at(schedule, schedule->delivered);
    Job *job = &slot->job;
    enter_monitor(schedule->monitor);
    while (!slot->is_compiled)
        compile_or_wait(schedule, 0);
    leave_monitor(schedule->monitor);
    deliver(job);
    add_to_batch_rule(schedule->command, &schedule->rule, job);
    release_job(job);
    schedule->delivered++;
    if (job->wrote_cached_file)
        restart_jobs(schedule);
    if (slot->ends_run)
        end_run(schedule, job->run);
}

/* After a failure the old depfile stays, as it does for a single command. */
static void write_batch_depfile(Schedule *schedule)
{
    const Command *command = schedule->command;
    Run run = {*command};
    Job job = new_job(schedule, &run, &(Input){command->batch_path}, 0);
    job.arena.escape = command->arena->escape;
    Output output = {command->batch_depfile};
    if (format_batch_rule(&job, &schedule->rule, &output.bytes)) {
        PUSH(&job.arena, &job.outputs, output);
        write_outputs(&job);
    }
    if (job.failure)
        fail(command, "%s", job.failure);
    release_job(&job);
}

static void start_batch(Schedule *schedule, const char *const *words)
{
    Arena *arena = schedule->command->arena;
    schedule->batch = open_batch(schedule->command, words);
    schedule->files = (FileCache){new_pooled_arena(), new_monitor(arena)};
    schedule->scan_caches = NEW_ARRAY(arena, glslcc_scan_cache *, schedule->workers.limit + 1);
    schedule->scan_caches[0] = NEW(arena, glslcc_scan_cache);
    schedule->run = NULL;
}

Status run_command(const Command *command, const char *const *words)
{
    Arena *arena = command->arena;
    Run own = {*command};
    Schedule schedule = {command, .run = &own, .workers = plan_workers(command), .monitor = new_monitor(arena)};
    schedule.capacity = 1;
    while (schedule.workers.limit && schedule.capacity < (schedule.workers.limit + 1) * JOBS_PER_THREAD)
        schedule.capacity *= 2;
    schedule.ring = NEW_ARRAY(arena, Slot, schedule.capacity);
    if (command->batch_path)
        start_batch(&schedule, words);
    for (fill_ring(&schedule); !is_idle(&schedule); fill_ring(&schedule))
        deliver_oldest(&schedule);
    enter_monitor(schedule.monitor);
    schedule.is_over = true;
    announce_change(schedule.monitor);
    leave_monitor(schedule.monitor);
    finish_workers(&schedule.workers);
    erase_progress();
    if (schedule.status == STATUS_SUCCESS && command->batch_depfile)
        write_batch_depfile(&schedule);
    clear_file_cache(&schedule.files);
    return schedule.status;
}
