/* The hash functions. The table generator shares them, so that the table of known words is laid out at build time. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. */
static inline uint32_t hash_text(const char *text, size_t length)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    return hash;
}

/* Fibonacci hashing; the upper half of the product is the well-mixed one. */
static inline uint32_t hash_combine(uint32_t hash, uint64_t value)
{
    value ^= value >> 32;
    return (uint32_t)(((value + ((uint64_t)hash << 27) + hash) * 0x9e3779b97f4a7c15u) >> 32);
}

#endif
