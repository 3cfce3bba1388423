/* Finds the declarations that claim the same bytes or locations, by sorting and not by trying every pair. */
#ifndef SEMA_ANALYZER_OVERLAP_H
#define SEMA_ANALYZER_OVERLAP_H

#include "base/context.h"

/* The bytes or locations that one declaration takes. */
typedef struct {
    uint64_t first, end;
    uint32_t space; /* spans in different spaces never overlap */
    const char *name;
    Range range;
} Span;

typedef VECTOR(Span) Spans;

/* Sorts the spans, and reports each that overlaps an earlier one. `unit` names what they count, as in "location". */
void report_overlaps(Context *context, Spans *spans, const char *unit);

#endif
