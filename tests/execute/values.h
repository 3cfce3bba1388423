/* Lists of typed numbers, which both fill memory and say what it should hold. */
#ifndef TESTS_EXECUTE_VALUES_H
#define TESTS_EXECUTE_VALUES_H

#include "tests/execute/scalar.h"
#include "tests/execute/session.h"

typedef struct {
    const ScalarType *type;
    size_t offset;
    uint64_t bits;
    double tolerance;
} Value;

typedef struct {
    VECTOR(Value) list;
    /* The bytes spanned, skipped values included. */
    size_t size;
} Values;

/* Takes the rest of the command. `type` applies until the list names one, and may be NULL. */
Values take_values(const Session *session, Command *command, const ScalarType *type);
void store_values(const Command *command, const Values *values, void *bytes, size_t size);

#endif
