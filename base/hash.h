/* The hash functions. The table generator shares them, so that the table of known words is laid out at build time. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/bytes.h"

/* Fibonacci hashing; the upper half of the product is the well-mixed one. */
static inline uint32_t hash_combine(uint32_t hash, uint64_t value)
{
    value ^= value >> 32;
    return (uint32_t)(((value + ((uint64_t)hash << 27) + hash) * 0x9e3779b97f4a7c15u) >> 32);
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
