/* Whole files and their paths. A function that can fail returns 0, or the errno that says why. */
#ifndef DRIVER_COMMAND_FILE_H
#define DRIVER_COMMAND_FILE_H

#include <sys/stat.h>
#include <sys/types.h>

#include "base/vector.h"

/* The same for every path that leads to one file. */
typedef struct {
    dev_t device;
    ino_t inode;
} FileIdentity;

typedef struct {
    const char *path;
    FileIdentity identity;
    Text text;
} File;

int read_file(Arena *arena, const char *path, File *file);
int read_descriptor(Arena *arena, int descriptor, File *file);
int write_all(int descriptor, const void *bytes, size_t size);

static inline FileIdentity identity_of(const struct stat *status)
{
    return (FileIdentity){status->st_dev, status->st_ino};
}

static inline bool is_same_file(FileIdentity a, FileIdentity b)
{
    return a.device == b.device && a.inode == b.inode;
}

static inline bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* Why reading failed, from the number that a reading function returned. */
const char *describe_read_error(Arena *arena, int error);

const char *base_name(const char *path);
bool has_suffix(const char *path, const char *suffix);
void sort_paths(const char **paths, size_t count);

/* Where `name` leads when it is written in the file at `path`. */
const char *path_beside(Arena *arena, const char *path, const char *name);

#endif
