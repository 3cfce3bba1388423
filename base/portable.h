/* What C11 cannot say. Each has a plain form, for compilers such as MSVC that lack GCC's extensions. */
#ifndef BASE_PORTABLE_H
#define BASE_PORTABLE_H

#include <stdint.h>

#include "base/assert.h"

/* MinGW's "printf" means Microsoft's old formats, though its C11 library has the standard's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_position) __attribute__((format(gnu_printf, format_position, (format_position) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_position) __attribute__((format(printf, format_position, (format_position) + 1)))
#else
#define PRINTF_LIKE(format_position)
#endif

/* Of a function that runs only when something is wrong. The paths to it move out of the way of the rest, which then
 * takes fewer pages and lines of cache. */
#ifdef __GNUC__
#define COLD __attribute__((cold))
#else
#define COLD
#endif

/* Of an enum: it takes as few bytes as it can. Nothing but the use of memory depends on that. */
#ifdef __GNUC__
#define COMPACT __attribute__((packed))
#else
#define COMPACT
#endif

/* Of the functions and tables that a macro declares. The amalgamation, which cannot see into macros, makes it static.
 */
#ifndef HOOK_LINKAGE
#define HOOK_LINKAGE extern
#endif

static inline uint32_t count_bits(uint64_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* The position of the lowest bit that is set. */
static inline uint32_t lowest_bit(uint64_t bits)
{
    ASSERT(bits);
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

#endif
