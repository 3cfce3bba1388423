/* The files that the lines of a batch read. Each is read once, and stays at one address until the cache is cleared. Any
 * thread may read through it. */
#ifndef DRIVER_COMMAND_FILE_CACHE_H
#define DRIVER_COMMAND_FILE_CACHE_H

#include "base/name.h"
#include "driver/command/file.h"

typedef struct {
    Arena arena;
    Monitor *monitor;
    NameTable names;
    Map by_path, by_base_name, by_identity;
} FileCache;

/* As read_file, whose failures are remembered too. */
int read_cached_file(FileCache *cache, const char *path, File *file);

/* Whether writing the file at `path` may have made some answer of the cache wrong. `replaced` is the file that was
 * there before, or NULL. */
bool is_cached(FileCache *cache, const char *path, const FileIdentity *replaced);

bool is_cache_full(FileCache *cache);
/* No thread may be using the cache or its texts. */
void clear_file_cache(FileCache *cache);

#endif
