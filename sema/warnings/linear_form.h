/* An integer expression as a constant plus multiples of a few variables. A local that is never assigned stands for its
 * initializer, and the global invocation id for the workgroup's id and the local one:
 *
 *     uint x = gl_GlobalInvocationID.x;       in a workgroup of 16
 *     2 * x + i - 1                           32 * gl_WorkGroupID.x + 2 * gl_LocalInvocationID.x + i - 1 */
#ifndef SEMA_WARNINGS_LINEAR_FORM_H
#define SEMA_WARNINGS_LINEAR_FORM_H

#include "sema/warnings/linter.h"

typedef struct {
    enum { TERM_VARIABLE, TERM_LOCAL_ID, TERM_WORKGROUP_ID, TERM_UNIFORM } kind;
    const void *symbol; /* the Variable, or an Expression that is the same in the whole workgroup */
    uint32_t axis;      /* of an id; 3 for gl_LocalInvocationIndex */
    int64_t factor;     /* never 0 */
} LinearTerm;

typedef struct {
    LinearTerm terms[8];
    uint32_t count;
    int64_t constant;
    uint32_t oldest_copy; /* the lowest index of a local whose initializer has a TERM_VARIABLE; else UINT32_MAX */
} LinearForm;

/* Returns false if that component of the expression has no such form, or only a large one. */
bool find_linear_form(const Linter *linter, const Expression *expression, uint32_t component, LinearForm *form);

/* How many values a TERM_LOCAL_ID takes. A specialized size counts with its default. */
int64_t count_local_ids(const Linter *linter, uint32_t axis);

/* Whether the operator takes out all that its first operand has of the invocation's own id, as
 * 'gl_GlobalInvocationID.x / 64' does in a workgroup of 16. */
bool is_same_in_workgroup(const Linter *linter, const Expression *binary, uint32_t component);

/* Whether a 'for' makes as many trips in each invocation, as 'for (i = id; i < 256; i += 64)' does in a workgroup
 * of 64. */
bool has_uniform_trip_count(const Linter *linter, const Statement *loop);

#endif
