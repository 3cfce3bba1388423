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

/* In one order on every processor. Compilers make a single load of it. */
static inline uint64_t four_bytes(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Eight bytes at a time, the last of which may overlap, so that most names need no loop. */
static inline uint32_t hash_text(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t hash = (uint32_t)length;
    if (length < 4)
        return length ? hash_combine(hash, bytes[0] | bytes[length / 2] << 8 | bytes[length - 1] << 16) : 0;
    const char *last = text + length - 4;
    for (; last - text > 4; text += 8)
        hash = hash_combine(hash, four_bytes(text) | four_bytes(text + 4) << 32);
    return hash_combine(hash, four_bytes(text < last ? text : last) * 0x10001 + (four_bytes(last) << 32));
}

#endif
