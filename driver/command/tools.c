/* Validation and disassembly run SPIRV-Tools' programs, so that a plain compile loads none of that code. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/command/job.h"

extern char **environ;

/* The build says where it found them. */
#ifndef SPIRV_TOOLS_FOLDER
#define SPIRV_TOOLS_FOLDER "/usr/bin"
#endif

enum { STREAM_COUNT = 3 };

/* The build checked the version of the programs in its own folder, so those come before any on PATH. */
static const char *locate_tool(Arena *arena, const char *name)
{
    const char *path = arena_format(arena, "%s/%s", SPIRV_TOOLS_FOLDER, name);
    return access(path, X_OK) == 0 ? path : name;
}

static int spawn_and_wait(const char *program, const char *const *words, FILE *const *streams, int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    /* A worker thread blocks every signal, and the tool would inherit that. */
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t child;
    int error = posix_spawnp(&child, program, &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error ? error : waitpid(child, status, 0) < 0 ? errno : 0;
}

static int read_back(Arena *arena, FILE *stream, File *file)
{
    return lseek(fileno(stream), 0, SEEK_SET) < 0 ? errno : read_descriptor(arena, fileno(stream), file);
}

typedef struct {
    int status;
    File output, report;
} ToolRun;

/* Files stand in for pipes, which could fill up or break. */
static int run_on_module(Job *job, const char *const *words, ToolRun *run)
{
    FILE *streams[STREAM_COUNT] = {0};
    int error = 0;
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = (streams[i] = tmpfile()) ? 0 : errno;
    if (!error)
        error = write_all(fileno(streams[STDIN_FILENO]), job->result.words, job->result.word_count * sizeof(uint32_t));
    if (!error) {
        lseek(fileno(streams[STDIN_FILENO]), 0, SEEK_SET);
        error = spawn_and_wait(locate_tool(&job->arena, words[0]), words, streams, &run->status);
    }
    if (!error)
        error = read_back(&job->arena, streams[STDOUT_FILENO], &run->output);
    if (!error)
        error = read_back(&job->arena, streams[STDERR_FILENO], &run->report);
    for (int i = 0; i < STREAM_COUNT && streams[i]; i++)
        fclose(streams[i]);
    return error;
}

static bool run_tool(Job *job, const char *const *words, Bytes *output)
{
    ToolRun run = {0};
    int error = run_on_module(job, words, &run);
    if (error)
        return fail_job(job, STATUS_USAGE_OR_IO, "cannot run %s, from SPIRV-Tools: %s", words[0], strerror(error));
    if (run.status != 0) {
        job->tool_report = run.report.text.items;
        return fail_job(job, STATUS_COMPILE, "%s rejects the module of '%s'", words[0], input_name(job->input));
    }
    *output = bytes_of(run.output.text);
    return true;
}

/* --target-spv may go past the environment's version of SPIR-V. The oldest environment that has it then stands in. */
static const char *validation_environment(Job *job)
{
    const Command *command = job->command;
    unsigned version = command->options.spirv_version;
    if (command->options.opengl)
        return version == 10 ? "opengl4.5" : arena_format(&job->arena, "spv1.%u", version % 10);
    if (version == 14 && command->vulkan_minor < 2)
        return "vulkan1.1spv1.4";
    unsigned needed = version == 10 ? 0 : version <= 13 ? 1 : version <= 15 ? 2 : 3;
    return arena_format(&job->arena, "vulkan1.%u", needed > command->vulkan_minor ? needed : command->vulkan_minor);
}

/* The options stand for features of the device, which a shader that asks for them must already rely on. */
bool validate_module(Job *job)
{
    const char *words[] = {"spirv-val",
                           "--target-env",
                           validation_environment(job),
                           "--scalar-block-layout",
                           "--workgroup-scalar-block-layout",
                           "--allow-offset-texture-operand",
                           "-",
                           NULL};
    return run_tool(job, words, &(Bytes){0});
}

bool disassemble_module(Job *job, Bytes *assembly)
{
    return run_tool(job, (const char *[]){"spirv-dis", "--no-color", "-", NULL}, assembly);
}
