/* A hash map from a pair of numbers to a pointer. It cannot be iterated, so no output can depend on its order. A zeroed
 * map is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

typedef struct {
    uint64_t first, second;
} MapKey;

typedef struct {
    struct MapEntry *entries;
    uint32_t count, capacity;
} Map;

/* Returns NULL if the key is absent. */
void *map_find(const Map *map, MapKey key);

/* `value` must not be NULL. It replaces any value that the key had. */
void map_store(Arena *arena, Map *map, MapKey key, void *value);

#endif
