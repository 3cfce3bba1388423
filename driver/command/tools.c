/* Validation, assembly and disassembly run SPIRV-Tools' programs, so that a plain compile loads none of that code. */
#define _POSIX_C_SOURCE 200809L
#include "base/options.h"
#include "base/source.h"
#include "driver/command/job.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAM_COUNT = 3, READ_SIZE = 65536 };

/* A running tool. Each array is by the number of its standard stream. */
typedef struct {
    pid_t process;
    struct pollfd ends[STREAM_COUNT]; /* ours; -1 once it is closed */
    Bytes input;
    Text printed[STREAM_COUNT];
} Tool;

/* The one beside this program, which is in the same prefix, or else whichever PATH gives. */
static const char *locate_tool(Arena *arena, const char *name)
{
    char *self = NEW_ARRAY(arena, char, PATH_MAX + 1);
    if (readlink("/proc/self/exe", self, PATH_MAX) < 0)
        return name;
    const char *path = path_beside(arena, self, name);
    return access(path, X_OK) == 0 ? path : name;
}

static int spawn(Tool *tool, const char *program, const char *const *words, const int *streams)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    /* A worker thread blocks every signal, and the tool would inherit that. */
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would leave no status to wait for */
    int error = posix_spawnp(&tool->process, program, &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* The streams are sockets: they need no room on a disk, and writing to a closed one raises no signal. */
static int start_tool(Tool *tool, const char *program, const char *const *words)
{
    int theirs[STREAM_COUNT], count = 0, error = 0;
    for (int pair[2]; count < STREAM_COUNT; count++) {
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) {
            error = errno;
            break;
        }
        tool->ends[count] = (struct pollfd){pair[0], count == STDIN_FILENO ? POLLOUT : POLLIN};
        theirs[count] = pair[1];
    }
    if (count == STREAM_COUNT)
        error = spawn(tool, program, words, theirs);
    for (int i = 0; i < count; i++) {
        close(theirs[i]);
        if (error)
            close(tool->ends[i].fd);
    }
    return error;
}

/* Moves some bytes over one stream, and returns whether there may be more. */
static bool transfer(Arena *arena, Tool *tool, int stream, int *error)
{
    int end = tool->ends[stream].fd;
    if (stream == STDIN_FILENO) { /* a tool that stops reading says why in its status */
        ssize_t sent = send(end, tool->input.data, tool->input.size, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent > 0)
            tool->input = (Bytes){(const char *)tool->input.data + sent, tool->input.size - (size_t)sent};
        return sent < 0 ? errno == EAGAIN : tool->input.size > 0;
    }
    char buffer[READ_SIZE];
    ssize_t size = read(end, buffer, sizeof buffer);
    if (size < 0)
        *error = errno;
    else
        text_append(arena, &tool->printed[stream], buffer, (size_t)size);
    return size > 0;
}

static int finish_tool(Arena *arena, Tool *tool, int *status)
{
    int error = 0;
    for (int open_count = STREAM_COUNT; open_count;) {
        if (poll(tool->ends, STREAM_COUNT, -1) < 0)
            error = errno;
        for (int i = 0; i < STREAM_COUNT; i++) {
            struct pollfd *end = &tool->ends[i];
            if (end->fd < 0 || !(error || (end->revents && !transfer(arena, tool, i, &error))))
                continue;
            close(end->fd);
            end->fd = -1;
            open_count--;
        }
    }
    return waitpid(tool->process, status, 0) < 0 ? errno : error;
}

static Bytes bytes_of_module(const glslcc_module *module)
{
    return (Bytes){module->words, module->word_count * sizeof(uint32_t)};
}

static bool run_tool(Job *job, const char *const *words, const glslcc_module *module, Bytes input, Bytes *output)
{
    Tool tool = {.input = input};
    int status = 0, error = start_tool(&tool, locate_tool(&job->arena, words[0]), words);
    if (!error)
        error = finish_tool(&job->arena, &tool, &status);
    if (error)
        return fail_job(job, STATUS_USAGE_OR_IO, "cannot run %s, from SPIRV-Tools: %s", words[0], strerror(error));
    if (status != 0) {
        job->tool_report = tool.printed[STDERR_FILENO].items;
        return fail_job(job, STATUS_COMPILE, "%s rejects the module of '%s'", words[0],
                        input_name(&job->inputs[module->first_source]));
    }
    *output = bytes_of(tool.printed[STDOUT_FILENO]);
    return true;
}

/* --target-spv may go past the environment's version of SPIR-V. The oldest environment that has it then stands in. */
static const char *validation_environment(Job *job)
{
    const glslcc_options *options = &job->command->options;
    unsigned version = options->spirv_version, needed = first_vulkan_version(version);
    if (options->opengl || options->export_functions) /* neither client takes a library */
        return version == 10 && !options->export_functions ? "opengl4.5"
                                                           : arena_format(&job->arena, "spv1.%u", version % 10);
    if (version == 14 && options->vulkan_version < needed)
        return "vulkan1.1spv1.4";
    return arena_format(&job->arena, "vulkan1.%u",
                        (needed > options->vulkan_version ? needed : options->vulkan_version) % 10);
}

/* The options stand for features of the device, which a shader that asks for them must already rely on. */
bool validate_module(Job *job, const glslcc_module *module)
{
    const char *words[] = {"spirv-val",
                           "--target-env",
                           validation_environment(job),
                           "--scalar-block-layout",
                           "--workgroup-scalar-block-layout",
                           "--allow-offset-texture-operand",
                           "-",
                           NULL};
    return run_tool(job, words, module, bytes_of_module(module), &(Bytes){0});
}

bool disassemble_module(Job *job, const glslcc_module *module, Bytes *assembly)
{
    return run_tool(job, (const char *[]){"spirv-dis", "--no-color", "-", NULL}, module, bytes_of_module(module),
                    assembly);
}

bool assemble_module(Job *job, Bytes assembly, glslcc_module *module)
{
    const char *version = arena_format(&job->arena, "spv1.%u", job->command->options.spirv_version % 10);
    size_t mark = strncmp(assembly.data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    Bytes binary = {0};
    if (!run_tool(job, (const char *[]){"spirv-as", "--target-env", version, "-", "-o", "-", NULL}, module,
                  (Bytes){(const char *)assembly.data + mark, assembly.size - mark}, &binary))
        return false;
    module->words = arena_copy(&job->arena, binary.data, binary.size);
    module->word_count = binary.size / sizeof(uint32_t);
    return true;
}
