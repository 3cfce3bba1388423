/* Writes a job's outputs so that no failure harms a file. Each regular file is written under a temporary name in its
 * own folder, and only when all are complete are they renamed into place. Devices and pipes are written directly, and a
 * symbolic link stands for the file that it leads to. */
#include <errno.h>

#include "base/hash.h"
#include "driver/command/job.h"

typedef struct {
    const Output *output;
    const char *path;      /* with links followed */
    const char *temporary; /* NULL for a stream, which is written in place */
    FileStatus status;
    bool exists;
} Destination;

/* Before any job runs */

static void add_path(Arena *arena, Strings *paths, const char *path)
{
    if (path && !is_standard_stream(path) && !is_null_device(path))
        PUSH(arena, paths, path);
}

static void refuse_shared_outputs(const Command *command)
{
    Strings paths = {0};
    FOR_EACH(input, &command->inputs) {
        add_path(command->arena, &paths, input->output);
        if (!is_batch_depfile(command, input->depfile))
            add_path(command->arena, &paths, input->depfile);
        add_path(command->arena, &paths, command->reflection_path);
    }
    sort_paths(paths.items, paths.count);
    for (uint32_t i = 1; i < paths.count; i++)
        if (strcmp(paths.items[i - 1], paths.items[i]) == 0)
            fail(command, "several inputs would all write '%s'", paths.items[i]);
}

/* Records every input now, so that no job's output can overwrite another job's input. */
void protect_files(Command *command)
{
    if (command->inputs.count == 1 || command->links || command->batch_path)
        return;
    refuse_shared_outputs(command);
    FOR_EACH(input, &command->inputs) {
        FileStatus status;
        if (!examine_path(input->path, &status))
            PUSH(command->arena, &command->protected_files, status.identity);
    }
}

/* Finding the destinations */

static bool fail_to_write(Job *job, const Destination *destination, int error)
{
    const char *path = destination->output->path;
    return fail_job(job, STATUS_USAGE_OR_IO, "cannot write '%s': %s", is_standard_stream(path) ? "<stdout>" : path,
                    strerror(error));
}

static bool is_input(const Job *job, FileIdentity identity)
{
    FOR_EACH(source, &job->sources)
        if (is_same_file((*source)->file.identity, identity))
            return true;
    FOR_EACH(protected_file, &job->command->protected_files)
        if (is_same_file(*protected_file, identity))
            return true;
    return false;
}

/* Two outputs of a job that are one file get one temporary name, which is how that mistake is caught. */
static const char *temporary_name(Arena *arena, const char *path, uint32_t job_number)
{
    const char *base = base_name(path);
    return path_beside(arena, path, arena_format(arena, ".glslcc-%x-%x", job_number, hash_text(base, strlen(base))));
}

static bool find_destination(Job *job, Destination *destination, uint32_t job_number)
{
    if (is_standard_stream(destination->path))
        return true;
    int error = follow_links(&job->arena, &destination->path, &destination->status);
    destination->exists = !error;
    if (error && error != ENOENT)
        return fail_to_write(job, destination, error);
    if (destination->exists && !destination->status.is_regular)
        return true;
    if (destination->exists && is_input(job, destination->status.identity))
        return fail_job(job, STATUS_USAGE_OR_IO, "the output '%s' is also an input", destination->output->path);
    destination->temporary = temporary_name(&job->arena, destination->path, job_number);
    return true;
}

/* Writing */

static int write_and_close(int stream, Bytes bytes)
{
    int error = write_all(stream, bytes.data, bytes.size), closing = close_stream(stream);
    return error ? error : closing;
}

static bool write_stream(Job *job, const Destination *destination)
{
    Bytes bytes = destination->output->bytes;
    int stream, error;
    erase_progress();
    if (is_standard_stream(destination->output->path))
        error = write_all(STANDARD_OUTPUT, bytes.data, bytes.size);
    else if (!(error = open_stream(destination->path, OPEN_TO_APPEND, &stream)))
        error = write_and_close(stream, bytes);
    return !error || fail_to_write(job, destination, error);
}

static bool write_temporary(Job *job, const Destination *destination)
{
    int stream, error = open_stream(destination->temporary, OPEN_NEW, &stream);
    if (error == EEXIST)
        return fail_job(job, STATUS_USAGE_OR_IO, "two outputs would both be '%s'", destination->output->path);
    if (!error && destination->exists)
        copy_permissions(stream, &destination->status);
    if (!error)
        error = write_and_close(stream, destination->output->bytes);
    return !error || fail_to_write(job, destination, error);
}

static bool put_in_place(Job *job, const Destination *destination)
{
    int error = replace_file(destination->temporary, destination->path);
    job->wrote_cached_file |= job->files && is_cached(job->files, destination->path,
                                                      destination->exists ? &destination->status.identity : NULL);
    return !error || fail_to_write(job, destination, error);
}

/* Ctrl-C is held back while the files are written, so that it leaves no temporary file behind. */
static void replace_files(Job *job, const Destination *files, uint32_t count)
{
    hold_interruptions(true);
    bool is_going_well = true;
    for (uint32_t i = 0; i < count && is_going_well; i++)
        is_going_well = write_temporary(job, &files[i]);
    for (uint32_t i = 0; i < count && is_going_well; i++)
        is_going_well = put_in_place(job, &files[i]);
    for (uint32_t i = 0; i < count && !is_going_well; i++)
        remove_file(files[i].temporary);
    hold_interruptions(false);
}

void write_outputs(Job *job)
{
    uint32_t job_number = unique_number();
    Destination *files = NEW_ARRAY(&job->arena, Destination, job->outputs.count),
                *streams = NEW_ARRAY(&job->arena, Destination, job->outputs.count);
    uint32_t file_count = 0, stream_count = 0;
    FOR_EACH(output, &job->outputs) {
        Destination destination = {.output = output, .path = output->path};
        if (!find_destination(job, &destination, job_number))
            return;
        *(destination.temporary ? &files[file_count++] : &streams[stream_count++]) = destination;
    }
    for (uint32_t i = 0; i < stream_count; i++)
        if (!write_stream(job, &streams[i]))
            return;
    if (file_count)
        replace_files(job, files, file_count);
}
