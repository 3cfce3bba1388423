#define _POSIX_C_SOURCE 200809L
#include "driver/command/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limit.h"

enum { SMALLEST_READ = 4096 };

int read_descriptor(Arena *arena, int descriptor, File *file)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    /* Knowing a regular file's size saves the read that would find its end. */
    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    Text text = {0};
    do {
        if (expected > LIMIT_SOURCE_BYTES || text.count > LIMIT_SOURCE_BYTES)
            return EFBIG;
        RESERVE(arena, &text, (expected > text.count ? expected - text.count : SMALLEST_READ) + 1);
        ssize_t size = read(descriptor, text.items + text.count, text.capacity - text.count - 1);
        if (size < 0)
            return errno;
        if (size == 0)
            break;
        text.count += (uint32_t)size;
    } while (text.count != expected);
    text.items[text.count] = '\0';
    file->identity = identity_of(&status);
    file->text = text;
    return 0;
}

int read_file(Arena *arena, const char *path, File *file)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    file->path = path;
    int error = read_descriptor(arena, descriptor, file);
    close(descriptor);
    return error;
}

int write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0)
            return errno;
        done += (size_t)written;
    }
    return 0;
}

const char *describe_read_error(Arena *arena, int error)
{
    return error == EFBIG ? arena_format(arena, "it exceeds the limit of %d MiB", LIMIT_SOURCE_BYTES >> 20)
                          : strerror(error);
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(path + length - suffix_length, suffix) == 0;
}

const char *path_beside(Arena *arena, const char *path, const char *name)
{
    Text joined = {0};
    text_append(arena, &joined, path, name[0] == '/' ? 0 : (size_t)(base_name(path) - path));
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
