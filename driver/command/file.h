/* Whole files and their paths. A function that can fail returns 0, or the errno that says why. */
#ifndef DRIVER_COMMAND_FILE_H
#define DRIVER_COMMAND_FILE_H

#include "base/map.h"
#include "driver/system/system.h"

typedef struct {
    const char *path;
    FileIdentity identity;
    Text text;
} File;

int read_file(Arena *arena, const char *path, File *file);
int read_stream(Arena *arena, int stream, File *file);

static inline bool is_same_file(FileIdentity a, FileIdentity b)
{
    return a.device == b.device && a.number == b.number;
}

static inline bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* What messages call a file that is read. */
static inline const char *stream_name(const char *path)
{
    return is_standard_stream(path) ? "<stdin>" : path;
}

static inline MapKey identity_key(FileIdentity identity)
{
    return (MapKey){identity.number, identity.device};
}

/* Why reading failed, from the number that a reading function returned. */
const char *describe_read_error(Arena *arena, int error);

bool is_separator(char character);
/* Whether the path leads to the same place from every folder of a drive. */
bool is_rooted(const char *path);
const char *base_name(const char *path);
/* Whether a program's name has this word in it, in any case. */
bool is_named_for(Arena *arena, const char *path, const char *word);
bool has_suffix(const char *path, const char *suffix);
void sort_paths(const char **paths, size_t count);

/* Where `name` leads when it is written in the file at `path`. */
const char *path_beside(Arena *arena, const char *path, const char *name);

#endif
