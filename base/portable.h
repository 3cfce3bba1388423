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

/* Marks a function that runs only when something is wrong. The compiler moves the paths that call it away from the
 * other code, which then takes fewer pages and cache lines. */
#ifdef __GNUC__
#define COLD __attribute__((cold))
#else
#define COLD
#endif

/* Makes an enum take as few bytes as it can. This only saves memory; no code depends on it. */
#ifdef __GNUC__
#define COMPACT __attribute__((packed))
#else
#define COMPACT
#endif

/* The storage class of the functions and tables that a macro declares. The amalgamation cannot rewrite declarations
 * inside macros, so it defines this as static. */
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
