/* The functions behind fold_operation, one file for each topic. Each returns false for an operation
 * that it does not handle. */
#ifndef SEMA_FOLDING_FOLDERS_H
#define SEMA_FOLDING_FOLDERS_H

#include <math.h>

#include "sema/program/constant.h"

enum { MOST_FOLDED_OPERANDS = 4 };

/* The operands are scalars, vectors or matrices. `result` arrives with its type set and its bits zero. */
typedef struct {
    Operation operation;
    const Constant *const *operands;
    uint32_t count;
    Constant *result;
} Folding;

/* The sign of a new NaN depends on the processor. A module must not, so it always has x86's. */
static inline double with_portable_nan(double real)
{
    return isnan(real) ? copysign(NAN, -1) : real;
}

bool fold_componentwise(const Folding *folding);
bool fold_linear_algebra(const Folding *folding);
bool fold_packing(const Folding *folding);
bool fold_integer_dot(const Folding *folding);

#endif
