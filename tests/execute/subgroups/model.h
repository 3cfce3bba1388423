/* A model on the CPU of every subgroup operation, written from the extensions' texts. It writes shader tests for one
 * subgroup size. Each test runs a few workgroups of one subgroup, and in each a different set of lanes is active. */
#ifndef TESTS_EXECUTE_SUBGROUPS_MODEL_H
#define TESTS_EXECUTE_SUBGROUPS_MODEL_H

#include "tests/execute/scalar.h"
#include "tests/execute/support.h"

enum { GROUP_COUNT = 3, MOST_LANES = 128, MOST_COMPONENTS = 4, PARTITION_COUNT = 3 };

typedef struct {
    uint32_t size, group, lane;
} Invocation;

/* Each invocation in the order of `slot` in the shaders. */
#define FOR_EACH_INVOCATION(at, lanes)                                                                                 \
    for (Invocation at = {lanes}; at.group < GROUP_COUNT; at.lane = (at.lane + 1) % at.size, at.group += at.lane == 0)

typedef struct {
    const char *name, *vector, *stored_as, *features;
    bool is_bool;
} Type;

/* The operation that a test's inputs are chosen for. ADD to XOR are also the operators of reductions and scans. */
typedef enum { ADD, MUL, MIN, MAX, AND, OR, XOR, ANY_VALUES, EQUAL_VALUES } Operator;

/* inputs.c */
uint64_t scramble(uint64_t seed);
bool is_active(uint32_t group, uint32_t lane);
uint64_t input_value(const Type *type, Operator use, Invocation at, uint32_t component);

/* arithmetic.c */
bool can_combine(const Type *type, Operator how);
uint64_t identity(const Type *type, Operator how);
uint64_t combine(const Type *type, Operator how, uint64_t left, uint64_t right);

/* Each of these appends tests to a file that has the common prelude and set-up. */
void write_typed_tests(Text *file, uint32_t size, const Type *type, uint32_t width);
void write_ballot_tests(Text *file, uint32_t size);

#endif
