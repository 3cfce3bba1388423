/* A pool from which a compilation takes its memory, and which is released as a whole. Allocation never returns failure:
 * when memory runs out it jumps to the library's entry point, so no caller checks a result. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/portable.h"

/* Under AddressSanitizer, the gaps between blocks are poisoned, so that it sees an overrun inside a chunk. */
#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
#define ARENA_RED_ZONE 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#define ARENA_RED_ZONE 0
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} Allocator;

/* Why control came back to the setjmp at the entry point. */
enum { ESCAPE_OUT_OF_MEMORY = 1, ESCAPE_MEMORY_LIMIT, ESCAPE_FATAL_ERROR };

typedef struct Arena {
    char *next;
    size_t room;
    struct Chunk *chunks, *spares;
    size_t held;                /* the bytes in its chunks */
    struct Arena *counted_with; /* another arena whose memory counts against the same limit, or NULL */
    Allocator allocator;
    jmp_buf *escape;
} Arena;

void *arena_allocate_in_new_chunk(Arena *arena, size_t size);
void arena_release(Arena *arena);

/* Frees everything in `finished`, and gives its chunks to `arena` to use again. That is faster than fresh memory,
 * because they are already in the cache. */
void arena_recycle(Arena *arena, Arena *finished);
/* Likewise, but only for the chunks of `source` that lie wholly after the block `older` and
 * before the block `newer`. */
void arena_recycle_between(Arena *arena, Arena *source, const void *older, const void *newer);

/* Takes over the chunks that `source` has been given and has not used, if both have one allocator. */
void arena_take_spares(Arena *arena, Arena *source);

/* The block is aligned for pointers and doubles, and is not cleared. */
static inline void *arena_reserve(Arena *arena, size_t size)
{
    size_t taken = (size + ARENA_RED_ZONE + 7) & ~(size_t)7;
    void *block = arena->next;
    if (taken >= arena->room) {
        block = arena_allocate_in_new_chunk(arena, taken);
    } else {
        arena->next += taken;
        arena->room -= taken;
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

static inline void *arena_allocate(Arena *arena, size_t size)
{
    return memset(arena_reserve(arena, size), 0, size);
}

#define NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
/* Concatenates three strings. It is cheaper than arena_format, for a phrase that is built in
 * case a message needs it. */
char *arena_join(Arena *arena, const char *before, const char *middle, const char *after);
/* A text that fits in this many bytes is formatted once. A longer one is measured first. */
enum { SHORT_FORMAT = 256 };
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_format_list(Arena *arena, const char *format, va_list arguments);

#endif
