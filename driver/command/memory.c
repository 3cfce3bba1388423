/* The memory of a command that compiles once and exits. A page fault costs as much as compiling a line or two, and one
 * large page as much as 60 small ones. So a small shader stays with malloc, and the first large request moves all later
 * ones into large pages. Nothing is given back. */
#include <stdlib.h>

#include "driver/command/job.h"

enum { SMALLEST_LARGE_REQUEST = 100 * 1024, ALIGNMENT = 64 };

typedef struct {
    char *next;
    size_t room;
} Pages;

static void *allocate(void *user, size_t size)
{
    Pages *pages = user;
    if (!pages->next && size < SMALLEST_LARGE_REQUEST)
        return malloc(size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > pages->room) {
        size_t room = (size / LARGE_PAGE + 8) * LARGE_PAGE; /* a page costs nothing until it is touched */
        char *fresh = allocate_large_pages(room);
        if (!fresh)
            return NULL;
        *pages = (Pages){fresh, room};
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
