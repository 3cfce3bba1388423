#include "base/arena.h"

#include <stdio.h>

#include "base/limit.h"

typedef struct Chunk {
    struct Chunk *previous;
    double contents[];
} Chunk;

/* The first chunk holds a typical shader. Later ones grow with the total, so that their number stays small. */
enum { SMALLEST_CHUNK = 120 * 1024, LARGEST_CHUNK = 16 * 1024 * 1024 };

void *arena_allocate_in_new_chunk(Arena *arena, size_t size)
{
    size_t usual = arena->total / 2;
    usual = usual < SMALLEST_CHUNK ? SMALLEST_CHUNK : usual > LARGEST_CHUNK ? LARGEST_CHUNK : usual;
    size_t capacity = size > usual ? size : usual;
    if (capacity > LIMIT_MEMORY - arena->total)
        longjmp(*arena->escape, ESCAPE_MEMORY_LIMIT);
    Chunk *chunk = arena->allocator.allocate(arena->allocator.user, sizeof(Chunk) + capacity);
    if (!chunk)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->total += capacity;
    if (capacity - size > arena->room) {
        arena->next = (char *)chunk->contents + size;
        arena->room = capacity - size;
    }
    ASAN_POISON_MEMORY_REGION(chunk->contents, capacity);
    return chunk->contents;
}

void arena_release(Arena *arena)
{
    while (arena->chunks) {
        Chunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        arena->allocator.release(arena->allocator.user, chunk);
    }
    arena->room = arena->total = 0;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_reserve(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = memcpy(arena_reserve(arena, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_reserve(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}
