/* Memory that is freed as a whole. Few of glslang's functions can report a failure, so the pool remembers one, and the
 * next step that can fail does. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "clients/glslang/objects.h"

typedef struct Block {
    struct Block *older;
    max_align_t bytes[];
} Block;

/* Small things share blocks of this size, which malloc serves quickly. */
enum { SHARED_BLOCK = 960 };

static char *new_block(Pool *pool, size_t size)
{
    Block *block = pool->is_exhausted ? NULL : malloc(sizeof(Block) + size);
    pool->is_exhausted = !block;
    if (!block)
        return NULL;
    block->older = pool->newest;
    pool->newest = block;
    return (char *)block->bytes;
}

static char *take_shared(Pool *pool, size_t size)
{
    if (size > pool->room) {
        pool->shared = new_block(pool, SHARED_BLOCK);
        pool->room = pool->shared ? SHARED_BLOCK : 0;
    }
    if (pool->is_exhausted)
        return NULL;
    pool->room -= size;
    return pool->shared + pool->room;
}

/* The bytes are not cleared, but a zero follows them. */
static char *allocate(Pool *pool, size_t size)
{
    size_t padded = (size / sizeof(uint64_t) + 1) * sizeof(uint64_t);
    char *bytes = padded > SHARED_BLOCK ? new_block(pool, padded) : take_shared(pool, padded);
    if (bytes)
        bytes[size] = '\0';
    return bytes;
}

void *pool_copy(Pool *pool, const void *bytes, size_t size)
{
    char *copy = allocate(pool, size);
    return !copy ? NULL : bytes ? memcpy(copy, bytes, size) : memset(copy, 0, size);
}

const char *pool_string(Pool *pool, const char *text)
{
    return text ? pool_copy(pool, text, strlen(text)) : NULL;
}

const char *pool_format(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = allocate(pool, length);
    va_start(arguments, format);
    if (text)
        vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void *pool_append(Pool *pool, const void *items, size_t *count, const void *item, size_t size)
{
    char *longer = allocate(pool, (*count + 1) * size);
    if (!longer)
        return (void *)items;
    if (*count)
        memcpy(longer, items, *count * size);
    memcpy(longer + (*count)++ * size, item, size);
    return longer;
}

void pool_release(Pool *pool)
{
    while (pool->newest) {
        Block *block = pool->newest;
        pool->newest = block->older;
        free(block);
    }
}

const char *readable_log(const Pool *pool, const char *log)
{
    return pool->is_exhausted ? "ERROR: out of memory\n" : log ? log : "";
}
