/* Short texts, a machine word at a time. The C library's functions are slow to start, and musl's are slow throughout.
 */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define IN_EACH_BYTE(byte) ((uint64_t)(byte)*0x0101010101010101u)

/* Reads them as little-endian on every processor. Compilers turn this into a single load. */
static inline uint64_t four_bytes(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t eight_bytes(const char *text)
{
    return four_bytes(text) | four_bytes(text + 4) << 32;
}

/* For fewer than eight bytes: what eight_bytes would give if zeros followed them. It reads overlapping pieces, so
 * that there is no loop. */
static inline uint64_t few_bytes(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (length >= 4)
        return four_bytes(text) | four_bytes(text + length - 4) << (length - 4) * 8;
    return length ? bytes[0] | bytes[length / 2] << length / 2 * 8 | bytes[length - 1] << (length - 1) * 8 : 0;
}

static inline bool have_same_bytes(const char *first, const char *second, size_t length)
{
    if (length < 8)
        return few_bytes(first, length) == few_bytes(second, length);
    for (size_t i = 0; i < length - 8; i += 8)
        if (eight_bytes(first + i) != eight_bytes(second + i))
            return false;
    return eight_bytes(first + length - 8) == eight_bytes(second + length - 8);
}

/* As memcpy. Up to 64 bytes go as a few moves, of which the last may overlap the one before it. */
static inline void *copy_bytes(void *destination, const void *source, size_t size)
{
    char *to = destination;
    const char *from = source;
    if (size > 64)
        return memcpy(to, from, size);
    if (size >= 8) {
        for (size_t i = 0; i < size - 8; i += 8)
            memcpy(to + i, from + i, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
    return destination;
}

/* Sets the top bit of the lowest byte that is zero, and of no byte below it. */
static inline uint64_t zero_bytes(uint64_t bytes)
{
    return (bytes - IN_EACH_BYTE(1)) & ~bytes & IN_EACH_BYTE(0x80);
}

/* Whether any of the eight is below `limit`, which is at most 128. */
static inline bool has_byte_below(uint64_t bytes, uint8_t limit)
{
    return (bytes - IN_EACH_BYTE(limit)) & ~bytes & IN_EACH_BYTE(0x80);
}

#endif
