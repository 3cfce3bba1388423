#include "driver/command/file_cache.h"

#include <errno.h>

#include "base/hash.h"

/* Many times the headers of any project. It bounds the memory of a batch whose every line reads a new file. */
enum { FULL_BYTES = 16 * 1024 * 1024 };

typedef struct {
    File file;
    int error;
} CachedFile;

static MapKey name_key(FileCache *cache, const char *text)
{
    return (MapKey){intern_name(&cache->arena, &cache->names, text, strlen(text))->id, 0};
}

/* Names may share a key, which only costs a needless clearing. */
static MapKey base_name_key(const char *path)
{
    const char *name = base_name(path);
    return (MapKey){hash_text(name, strlen(name)), strlen(name)};
}

static const CachedFile *find_or_read(FileCache *cache, const char *path)
{
    Arena *arena = &cache->arena;
    MapKey key = name_key(cache, path);
    CachedFile *cached = map_find(&cache->by_path, key);
    if (cached)
        return cached;
    cached = NEW(arena, CachedFile);
    cached->error = read_file(arena, path, &cached->file);
    map_store(arena, &cache->by_base_name, base_name_key(path), cached);
    if (!cached->error)
        map_store(arena, &cache->by_identity, identity_key(cached->file.identity), cached);
    map_store(arena, &cache->by_path, key, cached);
    return cached;
}

int read_cached_file(FileCache *cache, const char *path, File *file)
{
    enter_monitor(cache->monitor);
    jmp_buf escape;
    cache->arena.escape = &escape;
    if (setjmp(escape)) {
        leave_monitor(cache->monitor);
        return ENOMEM;
    }
    const CachedFile *cached = find_or_read(cache, path);
    cache->arena.escape = NULL;
    leave_monitor(cache->monitor);
    *file = cached->file;
    file->path = path;
    return cached->error;
}

/* A file that was missing has no identity, and many paths may lead to where it now is. They all end in its name. */
bool is_cached(FileCache *cache, const char *path, const FileIdentity *replaced)
{
    enter_monitor(cache->monitor);
    bool is_known = map_find(&cache->by_base_name, base_name_key(path)) ||
                    (replaced && map_find(&cache->by_identity, identity_key(*replaced)));
    leave_monitor(cache->monitor);
    return is_known;
}

bool is_cache_full(FileCache *cache)
{
    enter_monitor(cache->monitor);
    bool is_full = cache->arena.held > FULL_BYTES;
    leave_monitor(cache->monitor);
    return is_full;
}

void clear_file_cache(FileCache *cache)
{
    arena_release(&cache->arena);
    *cache = (FileCache){cache->arena, cache->monitor};
}
