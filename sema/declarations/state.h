/* What earlier declarations leave behind for later ones. */
#ifndef SEMA_DECLARATIONS_STATE_H
#define SEMA_DECLARATIONS_STATE_H

#include "sema/program.h"

/* The bytes or locations that one declaration takes. */
typedef struct {
    uint64_t first, end;
    uint32_t space; /* spans in different spaces never overlap */
    const char *name;
    Range range;
} Span;

typedef VECTOR(Span) Spans;

typedef struct {
    Structure *block;
    bool names_packing; /* in its own declaration */
} BlockNote;

typedef struct {
    const LayoutSetting *defaults[QUALIFIER_COUNT]; /* from 'layout(...) uniform;' and its like, by storage */
    VECTOR(BlockNote) blocks;
    Map block_names;      /* by name and storage */
    Map overloads;        /* the latest Function of each name */
    Map alike_overloads;  /* the latest Function of each name and shapes of parameters */
    Map faulty_overloads; /* by name, a Function that has a parameter of the error type */
    Map signatures;       /* each Function, by its name and parameter types */
    Map constant_ids;     /* the Variable that has each */
    Map first_globals;    /* the first Variable of each storage class */
    Map ray_locations;    /* the payload or callable data at each location */
    Map counter_ends;     /* for each binding, the offset that the next atomic counter gets */
    Spans counters;
} DeclarationState;

#endif
