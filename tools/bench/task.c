/* Turns a shader, a folder or a list of glslc command lines into tasks. */
#define _GNU_SOURCE
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tools/bench/bench.h"

static const char *const stage_suffixes[] = {"vert", "frag", "comp", "geom",  "tesc",  "tese",  "mesh",
                                             "task", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};

char *read_whole_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    struct stat status;
    char *text = fstat(fileno(file), &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;
    if (text)
        text[ *length = fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    return text;
}

static const char *stage_by_suffix(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(stage_suffixes); i++)
        if (strcmp(dot + 1, stage_suffixes[i]) == 0)
            return stage_suffixes[i];
    return NULL;
}

static const char *after(const char *argument, const char *prefix)
{
    return strncmp(argument, prefix, strlen(prefix)) == 0 ? argument + strlen(prefix) : NULL;
}

/* Notes what the libraries need to know. Other flags reach only the commands. */
static void add_argument(Arena *arena, Task *task, const char *argument)
{
    static const unsigned spirv_of_vulkan[] = {10, 13, 15, 16, 16};
    const char *value;
    PUSH(arena, &task->arguments, argument);
    if ((value = after(argument, "--target-env=vulkan1.")) && *value >= '0' && *value <= '4') {
        task->vulkan_version = 10u + (unsigned)(*value - '0');
        task->spirv_version = task->spirv_version ? task->spirv_version : spirv_of_vulkan[*value - '0'];
    } else if ((value = after(argument, "--target-spv=spv1."))) {
        task->spirv_version = 10u + (unsigned)(*value - '0');
    } else if ((value = after(argument, "-fshader-stage="))) {
        task->stage = value;
    } else if ((value = after(argument, "-D"))) {
        PUSH(arena, &task->definitions, value);
    } else if ((value = after(argument, "-I"))) {
        PUSH(arena, &task->include_folders, value);
    } else if ((value = after(argument, "-O"))) {
        task->optimizes = *value != '0';
    } else if (*argument != '-') {
        task->path = argument;
        task->stage = task->stage ? task->stage : stage_by_suffix(argument);
    }
}

/* Outputs are left out, so that the benchmark writes only in its own folder. */
static void add_command_line(Bench *bench, Tasks *tasks, char *line)
{
    Task task = {.vulkan_version = 10};
    for (char *word = strtok(line, " \t\r"); word; word = strtok(NULL, " \t\r")) {
        bool names_output = strcmp(word, "-o") == 0 || strcmp(word, "-MF") == 0;
        const char *value = names_output || strcmp(word, "-I") == 0 ? strtok(NULL, " \t\r") : NULL;
        if (!names_output)
            add_argument(bench->arena, &task, arena_format(bench->arena, "%s%s", word, value ? value : ""));
    }
    if (task.path)
        PUSH(bench->arena, tasks, task);
}

static void add_command_lines(Bench *bench, Tasks *tasks, const char *path)
{
    size_t length;
    char *text = read_whole_file(path, &length);
    if (!text)
        fail("cannot read '%s'", path);
    for (char *rest = text; rest;)
        add_command_line(bench, tasks, strsep(&rest, "\n"));
    free(text);
}

/* Returns false if the path is neither a shader nor a folder. */
static bool add_shaders(Bench *bench, Tasks *tasks, const char *path)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; free(entries[i++]))
        if (entries[i]->d_name[0] != '.')
            add_shaders(bench, tasks, arena_format(bench->arena, "%s/%s", path, entries[i]->d_name));
    if (count >= 0) {
        free(entries);
        return true;
    }
    if (!stage_by_suffix(path))
        return false;
    Task task = {0};
    add_argument(bench->arena, &task, "--target-env=vulkan1.2");
    add_argument(bench->arena, &task, path);
    PUSH(bench->arena, tasks, task);
    return true;
}

Tasks load_tasks(Bench *bench, const Request *request)
{
    Tasks tasks = {0};
    if (!add_shaders(bench, &tasks, request->path))
        add_command_lines(bench, &tasks, request->path);
    if (tasks.count == 0)
        fail("there is nothing to compile in '%s'", request->path);
    FOR_EACH(task, &tasks) {
        if (request->optimizes)
            add_argument(bench->arena, task, "-O");
        FOR_EACH(flag, &request->flags)
            add_argument(bench->arena, task, *flag);
    }
    return tasks;
}
