/* Where a block's scalars lie in its buffer, by the rules of its layout. */
#ifndef TESTS_DIFFERENTIAL_BUFFER_H
#define TESTS_DIFFERENTIAL_BUFFER_H

#include "tests/differential/program.h"

typedef struct {
    const Variable *member;
    unsigned position; /* among the member's scalars */
    unsigned offset;
} Slot;

typedef struct {
    VECTOR(Slot) slots;
    unsigned size;
} BufferLayout;

BufferLayout lay_out_buffer(Arena *arena, const Block *block);

/* The bits that a device stores for the number, and whether `bits` is a valid way to store it. */
uint64_t encode(Scalar scalar, Number number);
bool encodes(Scalar scalar, uint64_t bits, Number number);

#endif
