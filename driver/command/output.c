/* Writes a job's outputs so that no failure harms a file. Each regular file is written under a temporary name in its
 * own folder, and only when all are complete are they renamed into place. Devices and pipes are written directly, and a
 * symbolic link stands for the file that it leads to. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "driver/command/job.h"

enum { MOST_LINKS = 40 };

typedef struct {
    const Output *output;
    const char *path;      /* with links followed */
    const char *temporary; /* NULL for a stream, which is written in place */
    struct stat status;
    bool exists;
} Destination;

/* Before any job runs */

static void add_path(Arena *arena, Strings *paths, const char *path)
{
    if (path && !is_standard_stream(path) && strcmp(path, "/dev/null") != 0)
        PUSH(arena, paths, path);
}

static void refuse_shared_outputs(const Command *command)
{
    Strings paths = {0};
    FOR_EACH(input, &command->inputs) {
        add_path(command->arena, &paths, input->output);
        add_path(command->arena, &paths, input->depfile);
        add_path(command->arena, &paths, command->reflection_path);
    }
    sort_paths(paths.items, paths.count);
    for (uint32_t i = 1; i < paths.count; i++)
        if (strcmp(paths.items[i - 1], paths.items[i]) == 0)
            fail(command, "several inputs would all write '%s'", paths.items[i]);
}

/* A job knows the files that it read itself, but not those of the others. */
void protect_files(Command *command)
{
    if (command->inputs.count == 1 || command->links)
        return;
    refuse_shared_outputs(command);
    FOR_EACH(input, &command->inputs) {
        struct stat status;
        if (stat(input->path, &status) == 0)
            PUSH(command->arena, &command->protected_files, identity_of(&status));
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

/* Such a link, as behind /dev/stdout, names a file that someone holds open, and that must not be swapped. */
static bool is_descriptor_link(const char *path)
{
    return strncmp(path, "/proc/", strlen("/proc/")) == 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

static int follow_links(Arena *arena, Destination *destination)
{
    for (int i = 0; i < MOST_LINKS; i++) {
        destination->exists = lstat(destination->path, &destination->status) == 0;
        if (!destination->exists)
            return errno == ENOENT ? 0 : errno;
        if (!S_ISLNK(destination->status.st_mode) || is_descriptor_link(destination->path))
            return 0;
        char *target = NEW_ARRAY(arena, char, PATH_MAX + 1);
        if (readlink(destination->path, target, PATH_MAX) < 0)
            return errno;
        destination->path = path_beside(arena, destination->path, target);
    }
    return ELOOP;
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
    int error = follow_links(&job->arena, destination);
    if (error)
        return fail_to_write(job, destination, error);
    if (destination->exists && !S_ISREG(destination->status.st_mode))
        return true;
    if (destination->exists && is_input(job, identity_of(&destination->status)))
        return fail_job(job, STATUS_USAGE_OR_IO, "the output '%s' is also an input", destination->output->path);
    destination->temporary = temporary_name(&job->arena, destination->path, job_number);
    return true;
}

/* Writing */

static int write_and_close(int descriptor, Bytes bytes)
{
    int error = write_all(descriptor, bytes.data, bytes.size);
    return close(descriptor) != 0 && !error ? errno : error;
}

static bool write_stream(Job *job, const Destination *destination)
{
    Bytes bytes = destination->output->bytes;
    int error;
    if (is_standard_stream(destination->output->path)) {
        error = write_all(STDOUT_FILENO, bytes.data, bytes.size);
    } else {
        int descriptor = open(destination->path, O_WRONLY | O_APPEND | O_CLOEXEC);
        error = descriptor < 0 ? errno : write_and_close(descriptor, bytes);
    }
    return !error || fail_to_write(job, destination, error);
}

static bool write_temporary(Job *job, const Destination *destination)
{
    int descriptor = open(destination->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST)
        return fail_job(job, STATUS_USAGE_OR_IO, "two outputs would both be '%s'", destination->output->path);
    if (descriptor < 0)
        return fail_to_write(job, destination, errno);
    if (destination->exists)
        fchmod(descriptor, destination->status.st_mode & 0777);
    int error = write_and_close(descriptor, destination->output->bytes);
    if (error == EFBIG)
        signal(SIGXFSZ, SIG_IGN); /* it is pending, and would end the process before the message */
    return !error || fail_to_write(job, destination, error);
}

/* Signals wait meanwhile, so that an interrupted build finds no temporary file left over. */
static void replace_files(Job *job, const Destination *files, uint32_t count)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool is_going_well = true;
    for (uint32_t i = 0; i < count && is_going_well; i++)
        is_going_well = write_temporary(job, &files[i]);
    for (uint32_t i = 0; i < count && is_going_well; i++)
        is_going_well = rename(files[i].temporary, files[i].path) == 0 || fail_to_write(job, &files[i], errno);
    for (uint32_t i = 0; i < count && !is_going_well; i++)
        unlink(files[i].temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void write_outputs(Job *job)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint32_t job_number = hash_combine((uint32_t)getpid(), (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec);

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
