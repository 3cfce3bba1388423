/* Overload resolution (GLSL 4.60, 6.1), for user functions and built-ins alike. */
#ifndef SEMA_EXPRESSIONS_OVERLOAD_H
#define SEMA_EXPRESSIONS_OVERLOAD_H

#include "sema/analyzer/nodes.h"

typedef struct {
    const Type *type;
    const char *name;
    uint16_t modifiers; /* PARAMETER_* */
} Formal;

/* One signature that a call might mean: a user function, or a built-in's row with its type variables bound. */
typedef struct {
    Function *function;
    Builtin builtin;
    Availability gates[MOST_TYPE_VARIABLES]; /* the availability of each bound type in this row */
    const Type *result;
    Formal *formals;
    uint32_t formal_count;
} Candidate;

typedef VECTOR(Candidate) Candidates;

typedef struct {
    Name *name;
    Range range, name_range;
    Arguments arguments;
    Function *overloads; /* the shader's own functions of this name */
} CallSite;

/* Which bindings of a built-in's type variables to try. */
typedef enum {
    BIND_EXACTLY,     /* the arguments' own types */
    BIND_CONVERTIBLE, /* also those that the arguments convert to */
    BIND_ANY,         /* every type of each class, for listing what the call could have been */
} Binding;

/* Adds a type's shape, which is all of it but its scalar, to a hash that starts at 0. Implicit conversions change only
 * the scalar, so a call need consider only the overloads whose parameters hash like its arguments. */
uint32_t hash_shape(uint32_t hash, const Type *type);

/* Returns NULL after reporting why nothing fits. */
const Candidate *resolve_overload(Sema *sema, const CallSite *call);

#endif
