/* The types of the numbers in a test file. A number is held as its bits, in the low bytes of a uint64_t. */
#ifndef TESTS_EXECUTE_SCALAR_H
#define TESTS_EXECUTE_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t size;
    enum { KIND_SIGNED, KIND_UNSIGNED, KIND_FLOAT } kind;
    int fraction_bits;
} ScalarType;

const ScalarType *find_scalar_type(const char *name);

uint64_t sign_bit(const ScalarType *type);
uint64_t all_bits(const ScalarType *type);
uint64_t encode_float(const ScalarType *type, double value);

/* Reads the whole of `text`. Hexadecimal digits alone give the bits, even of a float. */
bool parse_scalar(const ScalarType *type, const char *text, uint64_t *bits);
double scalar_value(const ScalarType *type, uint64_t bits);
const char *format_scalar(const ScalarType *type, uint64_t bits);

#endif
