/* How long the language server takes from a keystroke to its diagnostics, and how that and a rename grow with the
 * workspace. */
#define _GNU_SOURCE
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver/json/writer.h"
#include "tools/bench/bench.h"

enum { EDITS_PER_ROUND = 100, SHADERS_PER_FOLDER = 50, SHARED_FUNCTIONS = 40 };

typedef struct {
    Arena *arena;
    pid_t process;
    FILE *input, *output;
    unsigned functions_typed;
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

static const char *receive(Server *server)
{
    char header[64];
    size_t length =
        fgets(header, sizeof header, server->output) ? strtoul(header + strlen("Content-Length:"), NULL, 10) : 0;
    char *answer = NEW_ARRAY(server->arena, char, length + 1);
    if (!fgets(header, sizeof header, server->output) || fread(answer, 1, length, server->output) != length)
        fail("the server has stopped");
    return answer;
}

static const char *exchange(Server *server, const char *message)
{
    send_to(server, message);
    return receive(server);
}

static void stop_server(Server *server)
{
    send_to(server, "{\"method\": \"exit\"}");
    waitpid(server->process, NULL, 0);
    fclose(server->input);
    fclose(server->output);
}

static const char *quoted(Arena *arena, const char *text)
{
    Json json = {arena};
    write_json_string(&json, NULL, text);
    return json.text.items;
}

static FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail("cannot write '%s'", path);
    return file;
}

static void write_database(Bench *bench, const Task *task, const char *path)
{
    FILE *file = create_file(arena_format(bench->arena, "%s/compile_commands.json", bench->scratch));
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

static const char *uri_of(Arena *arena, const char *path)
{
    return quoted(arena, arena_format(arena, "file://%s", path));
}

/* `rest` is more of its parameters, after a comma. */
static const char *about_file(Arena *arena, const char *method, const char *path, const char *rest)
{
    return arena_format(arena, "\"method\": \"textDocument/%s\", \"params\": {\"textDocument\": {\"uri\": %s}%s}}",
                        method, uri_of(arena, path), rest);
}

static const char *opening(Arena *arena, const char *path)
{
    size_t length;
    char *text = read_whole_file(path, &length);
    if (!text)
        fail("cannot read '%s'", path);
    const char *message = arena_format(
        arena, "{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": {\"uri\": %s, \"text\": %s}}}",
        uri_of(arena, path), quoted(arena, text));
    free(text);
    return message;
}

/* Puts the text at the end of the file. */
static const char *typing(Arena *arena, const char *path, const char *text)
{
    const char *end = "{\"line\": 1000000, \"character\": 0}";
    const char *change =
        arena_format(arena, ", \"contentChanges\": [{\"range\": {\"start\": %s, \"end\": %s}, \"text\": %s}]", end, end,
                     quoted(arena, text));
    return arena_join(arena, "{", about_file(arena, "didChange", path, change), "");
}

static void time_edits(Bench *bench, const Task *task, unsigned count)
{
    Arena *arena = bench->arena;
    const char *path = realpath(task->path, NEW_ARRAY(arena, char, PATH_MAX));
    if (!path)
        fail("cannot read '%s'", task->path);
    write_database(bench, task, path);
    Server server = start_server(bench);
    exchange(&server, "{\"id\": 1, \"method\": \"initialize\"}");
    exchange(&server, opening(arena, path));
    const char *edit = typing(arena, path, " ");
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
    stop_server(&server);
    printf("  %s: the median edit %.2f ms, the slowest of %u %.2f ms\n", task->path,
           median_cost(costs, count).wall * 1e3, count, worst * 1e3);
}

void measure_edits(Bench *bench, const Request *request)
{
    Tasks tasks = load_tasks(bench, request);
    for (unsigned i = 0; i < tasks.count; i += request->every)
        time_edits(bench, &tasks.items[i], request->rounds * EDITS_PER_ROUND);
}

/* A large workspace */

static void write_text(const char *path, const char *text)
{
    FILE *file = create_file(path);
    fputs(text, file);
    fclose(file);
}

/* There are no flags. Every shader includes one header, from another folder, and nothing includes a second. */
static const char *write_workspace(Bench *bench, unsigned count)
{
    Arena *arena = bench->arena;
    const char *scratch = realpath(bench->scratch, NEW_ARRAY(arena, char, PATH_MAX)),
               *root = arena_format(arena, "%s/workspace%u", scratch, count);
    remove(arena_format(arena, "%s/compile_commands.json", scratch));
    mkdir(root, S_IRWXU);
    mkdir(arena_format(arena, "%s/lib", root), S_IRWXU);
    Text header = {0};
    for (unsigned i = 0; i < SHARED_FUNCTIONS; i++)
        text_format(arena, &header, "vec3 f%u(vec3 a, vec3 b) { return mix(normalize(a + %u.0), cross(a, b), b); }\n",
                    i, i);
    write_text(arena_format(arena, "%s/lib/shared.glsl", root), header.items);
    write_text(arena_format(arena, "%s/lib/unused.glsl", root), "float later;\n");
    for (unsigned i = 0; i < count; i++) {
        const char *folder = arena_format(arena, "%s/%u", root, i / SHADERS_PER_FOLDER);
        mkdir(folder, S_IRWXU);
        write_text(arena_format(arena, "%s/%u.frag", folder, i),
                   arena_format(arena,
                                "#version 450\n#include \"shared.glsl\"\nlayout(location = 0) out vec3 colour;\n"
                                "void main() { colour = f0(vec3(%u), gl_FragCoord.xyz); }\n",
                                i));
    }
    return root;
}

/* The time until the server has dealt with the message, whatever it publishes: it answers an unknown request after it.
 */
static double time_message(Server *server, const char *message)
{
    double start = now();
    send_to(server, message);
    send_to(server, "{\"id\": \"last\", \"method\": \"none\"}");
    for (const char *answer; !strstr(answer = receive(server), "\"id\":\"last\"");)
        if (strstr(answer, "\"error\":") || strstr(answer, "showMessage"))
            fail("the server says: %s", answer);
    return now() - start;
}

/* Types a function, a character at a time, and saves after each. Most of its prefixes have an error. */
static void time_typing(Server *server, const char *path, unsigned rounds)
{
    Arena *arena = server->arena;
    const char *save = arena_join(arena, "{", about_file(arena, "didSave", path, ""), "");
    VECTOR(Cost) costs[2] = {0};
    double worst[2] = {0};
    for (unsigned round = 0; round < rounds; round++) {
        const char *text =
            arena_format(arena, "float g%u() { return colour.x * f1(a, b).y + GAIN; }\n", server->functions_typed++);
        for (; *text; text++)
            for (int is_save = 0; is_save < 2; is_save++) {
                double time = time_message(server, is_save ? save : typing(arena, path, (char[]){*text, '\0'}));
                PUSH(arena, &costs[is_save], (Cost){.wall = time});
                worst[is_save] = time > worst[is_save] ? time : worst[is_save];
            }
    }
    for (int is_save = 0; is_save < 2; is_save++)
        printf("    %s %s: the median %.2f ms, the slowest of %u %.2f ms\n", is_save ? "a save of" : "a keystroke in",
               strrchr(path, '/') + 1, median_cost(costs[is_save].items, costs[is_save].count).wall * 1e3,
               costs[is_save].count, worst[is_save] * 1e3);
}

static void time_workspace(Bench *bench, unsigned count, unsigned rounds)
{
    Arena *arena = bench->arena;
    const char *root = write_workspace(bench, count);
    const char *paths[] = {arena_format(arena, "%s/0/0.frag", root), arena_format(arena, "%s/lib/shared.glsl", root),
                           arena_format(arena, "%s/lib/unused.glsl", root)};
    Server server = start_server(bench);
    exchange(&server, arena_format(arena, "{\"id\": 1, \"method\": \"initialize\", \"params\": {\"rootUri\": %s}}",
                                   uri_of(arena, root)));
    double opened = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        opened += time_message(&server, opening(arena, paths[i]));
    const char *rename = about_file(arena, "rename", paths[1],
                                    ", \"position\": {\"line\": 0, \"character\": 5}, \"newName\": \"first\"");
    printf("  %u shaders: opening three files %.0f ms, a rename in all %.0f ms\n", count, opened * 1e3,
           time_message(&server, arena_join(arena, "{\"id\": 2, ", rename, "")) * 1e3);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        time_typing(&server, paths[i], rounds);
    stop_server(&server);
}

void measure_workspace(Bench *bench, const Request *request)
{
    unsigned count = (unsigned)strtoul(request->path, NULL, 10);
    if (count < 10)
        fail("'%s' is not a number of shaders, from 10 up", request->path);
    time_workspace(bench, count / 10, request->rounds);
    time_workspace(bench, count, request->rounds);
}
