/* The hash functions. The table generator shares them, so that the table of known words is laid out at build time. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Fibonacci hashing; the upper half of the product is the well-mixed one. */
static inline uint32_t hash_combine(uint32_t hash, uint64_t value)
{
    value ^= value >> 32;
    return (uint32_t)(((value + ((uint64_t)hash << 27) + hash) * 0x9e3779b97f4a7c15u) >> 32);
}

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

static inline uint32_t hash_few_bytes(uint64_t bytes)
{
    return hash_combine(0, bytes);
}

/* Hashes eight bytes at a time. The last group may overlap the one before it. */
static inline uint32_t hash_text(const char *text, size_t length)
{
    if (length < 8)
        return hash_few_bytes(few_bytes(text, length));
    uint32_t hash = (uint32_t)length;
    const char *last = text + length - 8;
    for (; text < last; text += 8)
        hash = hash_combine(hash, eight_bytes(text));
    return hash_combine(hash, eight_bytes(last));
}

#endif
