#include "base/vector.h"

#include <stdio.h>

#include "base/bytes.h"

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    ASSERT(needed > *capacity && needed <= UINT32_MAX);
    size_t larger = *capacity ? (size_t)*capacity * 2 : 4;
    if (larger < needed)
        larger = needed;
    void *moved = arena_reserve(arena, larger * item_size);
    if (items)
        copy_bytes(moved, items, *capacity * item_size);
    *capacity = (uint32_t)larger;
    return moved;
}

void text_append(Arena *arena, Text *text, const char *bytes, size_t length)
{
    RESERVE(arena, text, length + 1);
    copy_bytes(text->items + text->count, bytes, length);
    text->count += (uint32_t)length;
    text->items[text->count] = '\0';
}

void text_format(Arena *arena, Text *text, const char *format, ...)
{
    char short_text[SHORT_FORMAT];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length < sizeof short_text) {
        text_append(arena, text, short_text, length);
        return;
    }
    RESERVE(arena, text, length + 1);
    va_start(arguments, format);
    vsnprintf(text->items + text->count, length + 1, format, arguments);
    va_end(arguments);
    text->count += (uint32_t)length;
}
