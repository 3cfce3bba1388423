#define _GNU_SOURCE
#include "tests/execute/support.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *allocate(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    if (!block)
        fail("error: out of memory");
    return block;
}

static Arena the_arena = {.allocator = {.allocate = allocate}};
Arena *const arena = &the_arena;

void split_words(Words *words, const char *text)
{
    const char *space = " \t\r\n";
    for (size_t length; text += strspn(text, space), (length = strcspn(text, space)); text += length)
        PUSH(arena, words, arena_string(arena, text, length));
}

const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

Text read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail("error: cannot read '%s': %s", path, strerror(errno));
    Text text = {0};
    char block[4096];
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        text_append(arena, &text, block, size);
    }
    fclose(file);
    return text;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        fail("error: cannot write '%s': %s", path, strerror(errno));
}

int run_program(Words arguments, const char *log)
{
    PUSH(arena, &arguments, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int status = posix_spawnp(&child, arguments.items[0], &actions, NULL, (char *const *)arguments.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0)
        fail("error: cannot run '%s': %s", arguments.items[0], strerror(status));
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const void *find_row(const void *rows, const char *const *first_name, size_t count, size_t row_size, const char *word)
{
    for (size_t offset = 0; offset < count * row_size; offset += row_size)
        if (strcmp(*(const char *const *)((const char *)first_name + offset), word) == 0)
            return (const char *)rows + offset;
    return NULL;
}
