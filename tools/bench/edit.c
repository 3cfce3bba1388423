/* How long the language server takes from a keystroke to its diagnostics. */
#define _GNU_SOURCE
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver/json/writer.h"
#include "tools/bench/bench.h"

enum { EDITS_PER_ROUND = 100 };

typedef struct {
    Arena *arena;
    pid_t process;
    FILE *input, *output;
} Server;

static Server start_server(Bench *bench)
{
    const char *words[] = {arena_format(bench->arena, "%s-lsp", bench->commands[OWN]),
                           arena_format(bench->arena, "--compile-commands-dir=%s", bench->scratch), NULL};
    int input[2], output[2];
    posix_spawn_file_actions_t actions;
    Server server = {bench->arena};
    if (pipe(input) != 0 || pipe(output) != 0 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO) != 0 ||
        posix_spawn(&server.process, words[0], &actions, NULL, (char *const *)words, environ) != 0)
        fail("cannot run '%s'", words[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    server.input = fdopen(input[1], "w");
    server.output = fdopen(output[0], "r");
    return server;
}

static void send_to(Server *server, const char *message)
{
    fprintf(server->input, "Content-Length: %zu\r\n\r\n%s", strlen(message), message);
    fflush(server->input);
}

static const char *exchange(Server *server, const char *message)
{
    send_to(server, message);
    char header[64];
    size_t length =
        fgets(header, sizeof header, server->output) ? strtoul(header + strlen("Content-Length:"), NULL, 10) : 0;
    char *answer = NEW_ARRAY(server->arena, char, length + 1);
    if (!fgets(header, sizeof header, server->output) || fread(answer, 1, length, server->output) != length)
        fail("the server has stopped");
    return answer;
}

static const char *quoted(Arena *arena, const char *text)
{
    Json json = {arena};
    write_json_string(&json, NULL, text);
    return json.text.items;
}

static void write_database(Bench *bench, const Task *task, const char *path)
{
    FILE *file = fopen(arena_format(bench->arena, "%s/compile_commands.json", bench->scratch), "w");
    if (!file)
        fail("cannot write in '%s'", bench->scratch);
    fprintf(file, "[{\"directory\": %s, \"file\": %s, \"arguments\": [\"glslc\"",
            quoted(bench->arena, getcwd(NEW_ARRAY(bench->arena, char, PATH_MAX), PATH_MAX)),
            quoted(bench->arena, path));
    FOR_EACH(argument, &task->arguments)
        fprintf(file, ", %s", quoted(bench->arena, *argument));
    fputs("]}]", file);
    fclose(file);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Each edit puts a space at the end of the shader. */
static void time_edits(Bench *bench, const Task *task, unsigned count)
{
    Arena *arena = bench->arena;
    const char *path = realpath(task->path, NEW_ARRAY(arena, char, PATH_MAX));
    size_t length;
    char *text = path ? read_whole_file(path, &length) : NULL;
    if (!text)
        fail("cannot read '%s'", task->path);
    write_database(bench, task, path);
    Server server = start_server(bench);
    const char *uri = quoted(arena, arena_format(arena, "file://%s", path));
    exchange(&server, "{\"id\": 1, \"method\": \"initialize\"}");
    exchange(&server,
             arena_format(
                 arena,
                 "{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": {\"uri\": %s, \"text\": %s}}}",
                 uri, quoted(arena, text)));
    free(text);
    const char *end = "{\"line\": 1000000, \"character\": 0}";
    const char *edit =
        arena_format(arena,
                     "{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": {\"uri\": %s},"
                     " \"contentChanges\": [{\"range\": {\"start\": %s, \"end\": %s}, \"text\": \" \"}]}}",
                     uri, end, end);
    Cost *costs = NEW_ARRAY(arena, Cost, count);
    double worst = 0;
    for (unsigned i = 0; i < count; i++) {
        double start = now();
        const char *answer = exchange(&server, edit);
        costs[i].wall = now() - start;
        worst = costs[i].wall > worst ? costs[i].wall : worst;
        if (!strstr(answer, "publishDiagnostics") || strstr(answer, "\"severity\":1"))
            fail("the server does not accept '%s': %s", task->path, answer);
    }
    send_to(&server, "{\"method\": \"exit\"}");
    waitpid(server.process, NULL, 0);
    fclose(server.input);
    fclose(server.output);
    printf("  %s: the median edit %.2f ms, the slowest of %u %.2f ms\n", task->path,
           median_cost(costs, count).wall * 1e3, count, worst * 1e3);
}

void measure_edits(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    for (unsigned i = 0; i < tasks.count; i += request->every)
        time_edits(bench, &tasks.items[i], request->rounds * EDITS_PER_ROUND);
}
