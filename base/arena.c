#include "base/arena.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/limit.h"

typedef struct Chunk {
    struct Chunk *next;
    size_t capacity;
    double contents[];
} Chunk;

/* Chunks grow with the total, so that their number stays small. */
enum { SMALLEST_CHUNK = 40 * 1024, LARGEST_CHUNK = 2 * 1024 * 1024 };

static Chunk *pop(Chunk **list)
{
    Chunk *chunk = *list;
    *list = chunk->next;
    return chunk;
}

static void push(Chunk **list, Chunk *chunk)
{
    chunk->next = *list;
    *list = chunk;
}

static Chunk *new_chunk(Arena *arena, size_t size)
{
    size_t usual = arena->held * 2;
    usual = usual < SMALLEST_CHUNK ? SMALLEST_CHUNK : usual > LARGEST_CHUNK ? LARGEST_CHUNK : usual;
    size_t capacity = size > usual ? size : usual;
    if (capacity > LIMIT_MEMORY - arena->held - (arena->counted_with ? arena->counted_with->held : 0))
        longjmp(*arena->escape, ESCAPE_MEMORY_LIMIT);
    Chunk *chunk = arena->allocator.allocate(arena->allocator.user, sizeof(Chunk) + capacity);
    if (!chunk)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    arena->held += chunk->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(chunk->contents, capacity);
    return chunk;
}

void *arena_allocate_in_new_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = arena->spares && arena->spares->capacity >= size ? pop(&arena->spares) : new_chunk(arena, size);
    push(&arena->chunks, chunk);
    if (chunk->capacity - size > arena->room) {
        arena->next = (char *)chunk->contents + size;
        arena->room = chunk->capacity - size;
    }
    return chunk->contents;
}

void arena_release(Arena *arena)
{
    while (arena->chunks || arena->spares) {
        Chunk *chunk = pop(arena->chunks ? &arena->chunks : &arena->spares);
        ASAN_UNPOISON_MEMORY_REGION(chunk->contents, chunk->capacity);
        arena->allocator.release(arena->allocator.user, chunk);
    }
    arena->room = arena->held = 0;
}

/* Under AddressSanitizer the chunk is not used again and stays poisoned, so that a stale pointer into it is caught. */
static void hand_over(Arena *arena, Arena *source, Chunk *chunk)
{
    ASAN_POISON_MEMORY_REGION(chunk->contents, chunk->capacity);
    push(ARENA_RED_ZONE ? &arena->chunks : &arena->spares, chunk);
    source->held -= chunk->capacity;
    arena->held += chunk->capacity;
}

void arena_recycle(Arena *arena, Arena *finished)
{
    while (finished->chunks)
        hand_over(arena, finished, pop(&finished->chunks));
    arena->room = finished->room = 0;
}

void arena_take_spares(Arena *arena, Arena *source)
{
    if (arena->allocator.release == source->allocator.release && arena->allocator.user == source->allocator.user)
        while (source->spares)
            hand_over(arena, source, pop(&source->spares));
}

static Chunk *chunk_of(Chunk *list, const void *block)
{
    while ((uintptr_t)block - (uintptr_t)list->contents >= list->capacity)
        list = list->next;
    return list;
}

void arena_recycle_between(Arena *arena, Arena *source, const void *older, const void *newer)
{
    Chunk *first = chunk_of(source->chunks, newer), *last = chunk_of(first, older);
    while (first != last && first->next != last)
        hand_over(arena, source, pop(&first->next));
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    return copy_bytes(arena_reserve(arena, size), bytes, size);
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = copy_bytes(arena_reserve(arena, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_join(Arena *arena, const char *before, const char *middle, const char *after)
{
    size_t first = strlen(before), second = strlen(middle), third = strlen(after);
    char *text = arena_reserve(arena, first + second + third + 1);
    copy_bytes(text, before, first + 1);
    copy_bytes(text + first, middle, second + 1);
    copy_bytes(text + first + second, after, third + 1);
    return text;
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    char short_text[SHORT_FORMAT];
    size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, measured) + 1;
    va_end(measured);
    if (size <= sizeof short_text)
        return arena_copy(arena, short_text, size);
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
