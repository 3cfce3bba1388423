/* The command's allocator. Fresh memory costs a page fault for every 4 KB, which is as much as compiling a line or two.
 * So a block that is released is kept for the next job, and the first blocks come from a static array, which takes no
 * system call. musl's malloc would map and unmap each block. */
#include <stdlib.h>

#include "driver/command/job.h"

/* A block larger than an arena's chunks holds one huge thing, and is unlikely to fit another. */
enum { STATIC_BYTES = 4 * 1024 * 1024, LARGEST_KEPT = STATIC_BYTES };

/* The header of a block, which its contents follow. */
typedef struct Block {
    struct Block *next;
    size_t size;
} Block;

static struct {
    Block *released; /* the latest first, since it may still be in the cache */
    size_t taken;    /* of `initial` */
    Monitor *monitor;
    _Alignas(16) Block initial[STATIC_BYTES / sizeof(Block)];
} pool;

static Block *take_block(size_t size)
{
    for (Block **link = &pool.released, *block; (block = *link); link = &block->next)
        if (block->size >= size && block->size / 2 <= size) {
            *link = block->next;
            return block;
        }
    size_t units = size / sizeof(Block) + 2;
    bool fits = units <= COUNT_OF(pool.initial) - pool.taken;
    Block *block = fits ? &pool.initial[pool.taken] : malloc(sizeof(Block) + size);
    pool.taken += fits ? units : 0;
    if (block)
        block->size = size;
    return block;
}

static void *allocate(void *user, size_t size)
{
    (void)user;
    if (pool.monitor)
        enter_monitor(pool.monitor);
    Block *block = take_block(size);
    if (pool.monitor)
        leave_monitor(pool.monitor);
    if (!block)
        return NULL;
    ASAN_UNPOISON_MEMORY_REGION(block + 1, size);
    return block + 1;
}

static void release(void *user, void *contents)
{
    (void)user;
    Block *block = (Block *)contents - 1;
    if (block->size > LARGEST_KEPT) {
        free(block);
        return;
    }
    ASAN_POISON_MEMORY_REGION(contents, block->size);
    if (pool.monitor)
        enter_monitor(pool.monitor);
    block->next = pool.released;
    pool.released = block;
    if (pool.monitor)
        leave_monitor(pool.monitor);
}

Arena new_pooled_arena(void)
{
    return (Arena){.allocator = {allocate, release}};
}

void share_pool(Arena *arena)
{
    pool.monitor = new_monitor(arena);
}
