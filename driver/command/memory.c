/* The memory of a command that compiles once and exits. A page fault costs as much as compiling a line or two, and one
 * large page as much as 60 small ones. So a small shader stays with malloc, and the first large request moves all later
 * ones into large pages. Nothing is given back. */
#include <stdlib.h>

#include "driver/command/job.h"

enum { SMALLEST_LARGE_REQUEST = 100 * 1024, ALIGNMENT = 64 };

typedef struct {
    char *next;
    size_t room;
    void *newest; /* each block from the system begins with a link to the one before, so a leak checker sees them all */
} Pages;

static char *link_block(Pages *pages, void **block)
{
    if (!block)
        return NULL;
    *block = pages->newest;
    pages->newest = block;
    return (char *)block + ALIGNMENT;
}

static void *allocate(void *user, size_t size)
{
    Pages *pages = user;
    if (!pages->next && size < SMALLEST_LARGE_REQUEST)
        return link_block(pages, malloc(ALIGNMENT + size));
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > pages->room) {
        size_t room = (size / LARGE_PAGE + 8) * LARGE_PAGE; /* a page costs nothing until it is touched */
        char *fresh = link_block(pages, allocate_large_pages(room));
        if (!fresh)
            return NULL;
        pages->next = fresh;
        pages->room = room - ALIGNMENT;
    }
    pages->next += size;
    pages->room -= size;
    return pages->next - size;
}

static void keep(void *user, void *block)
{
    (void)user, (void)block;
}

Allocator single_use_allocator(Arena *arena)
{
    return (Allocator){allocate, keep, NEW(arena, Pages)};
}
