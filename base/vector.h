/* Growable arrays and text in an arena. A zeroed vector is empty. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/arena.h"
#include "base/assert.h"

#define VECTOR(Item)                                                                                                   \
    struct {                                                                                                           \
        Item *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. */
#define RESERVE(arena, vector, extra)                                                                                  \
    do {                                                                                                               \
        size_t needed_ = (size_t)(vector)->count + (extra);                                                            \
        if (needed_ > (vector)->capacity)                                                                              \
            (vector)->items =                                                                                          \
                vector_grow(arena, (vector)->items, &(vector)->capacity, needed_, sizeof *(vector)->items);            \
    } while (0)

/* The item is evaluated first, so computing it may itself push onto the vector. */
#define PUSH(arena, vector, ...)                                                                                       \
    do {                                                                                                               \
        __typeof__(*(vector)->items) pushed_ = __VA_ARGS__;                                                            \
        RESERVE(arena, vector, 1);                                                                                     \
        (vector)->items[(vector)->count++] = pushed_;                                                                  \
    } while (0)

#define LAST(vector) ((vector)->items[ASSERT((vector)->count), (vector)->count - 1])

/* Declares `item` as a pointer to each item in turn. The vector must keep its length meanwhile. */
#define FOR_EACH(item, vector)                                                                                         \
    for (__typeof__(*(vector)->items) *item = (vector)->items, *item##_end_ = item ? item + (vector)->count : NULL;    \
         item != item##_end_; item++)

/* Always followed by a NUL that `count` leaves out, once anything has been appended. */
typedef VECTOR(char) Text;

void text_append(Arena *arena, Text *text, const char *bytes, size_t length);
void text_format(Arena *arena, Text *text, const char *format, ...) PRINTF_LIKE(3);

#endif
