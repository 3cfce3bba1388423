#include "base/map.h"

#include "base/hash.h"

typedef struct MapEntry {
    MapKey key;
    void *value;
} MapEntry;

static MapEntry *entry_for(const Map *map, MapKey key)
{
    ASSERT(map->count < map->capacity && !(map->capacity & (map->capacity - 1)));
    for (uint32_t i = hash_combine(hash_combine(0, key.first), key.second);; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || (entry->key.first == key.first && entry->key.second == key.second))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 4 : 16;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *entry_for(map, old.entries[i].key) = old.entries[i];
}

void *map_find(const Map *map, MapKey key)
{
    return map->count ? entry_for(map, key)->value : NULL;
}

void map_store(Arena *arena, Map *map, MapKey key, void *value)
{
    ASSERT(value);
    if (map->count >= map->capacity / 4 * 3)
        grow(arena, map);
    MapEntry *entry = entry_for(map, key);
    map->count += !entry->value;
    *entry = (MapEntry){key, value};
}
