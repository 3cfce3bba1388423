#include "driver/command/file.h"

#include <ctype.h>
#include <errno.h>

#include <stdlib.h>

#include "base/limit.h"

enum { SMALLEST_READ = 4096 };

int read_stream(Arena *arena, int stream, File *file)
{
    FileStatus status;
    int error = examine_stream(stream, &status);
    if (error)
        return error;
    /* Knowing a regular file's size saves the read that would find its end. */
    uint64_t expected = status.is_regular ? status.size : 0;
    Text text = {0};
    do {
        if (expected > LIMIT_SOURCE_BYTES || text.count > LIMIT_SOURCE_BYTES)
            return EFBIG;
        RESERVE(arena, &text, (expected > text.count ? expected - text.count : SMALLEST_READ) + 1);
        size_t size = text.capacity - text.count - 1;
        if ((error = read_some(stream, text.items + text.count, &size)))
            return error;
        if (size == 0)
            break;
        text.count += (uint32_t)size;
    } while (text.count != expected);
    text.items[text.count] = '\0';
    file->identity = status.identity;
    file->text = text;
    return 0;
}

int read_file(Arena *arena, const char *path, File *file)
{
    int stream, error = open_stream(path, OPEN_TO_READ, &stream);
    if (error)
        return error;
    file->path = path;
    error = read_stream(arena, stream, file);
    close_stream(stream);
    return error;
}

const char *describe_read_error(Arena *arena, int error)
{
    return error == EFBIG ? arena_format(arena, "it exceeds the limit of %d MiB", LIMIT_SOURCE_BYTES >> 20)
                          : strerror(error);
}

bool is_separator(char character)
{
    return character && strchr(path_separators(), character);
}

bool is_rooted(const char *path)
{
    return is_separator(path[0]) || drive_length(path);
}

const char *base_name(const char *path)
{
    const char *name = path + drive_length(path);
    for (const char *separator; (separator = strpbrk(name, path_separators()));)
        name = separator + 1;
    return name;
}

bool is_named_for(Arena *arena, const char *path, const char *word)
{
    char *name = arena_string(arena, base_name(path), strlen(base_name(path)));
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return strstr(name, word);
}

bool has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(path + length - suffix_length, suffix) == 0;
}

const char *path_beside(Arena *arena, const char *path, const char *name)
{
    Text joined = {0};
    text_append(arena, &joined, path, is_rooted(name) ? 0 : (size_t)(base_name(path) - path));
    text_append(arena, &joined, name, strlen(name));
    return joined.items;
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void sort_paths(const char **paths, size_t count)
{
    if (count > 1)
        qsort(paths, count, sizeof *paths, compare_paths);
}
