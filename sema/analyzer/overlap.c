#include "sema/analyzer/overlap.h"

#include <stdlib.h>

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return a->space != b->space   ? compare(a->space, b->space)
           : a->first != b->first ? compare(a->first, b->first)
                                  : compare(a->range.begin, b->range.begin);
}

void report_overlaps(Context *context, Spans *spans, const char *unit)
{
    if (spans->count < 2)
        return;
    qsort(spans->items, spans->count, sizeof(Span), compare_spans);
    const Span *furthest = spans->items;
    for (const Span *span = furthest + 1; span < spans->items + spans->count; span++) {
        if (span->space == furthest->space && span->first < furthest->end) {
            bool is_later = span->range.begin > furthest->range.begin;
            const Span *later = is_later ? span : furthest, *earlier = is_later ? furthest : span;
            report_error(context, later->range, "'%s' overlaps '%s' at %s %llu", later->name, earlier->name, unit,
                         (unsigned long long)span->first);
            report_note(context, earlier->range, "'%s' takes %ss %llu to %llu", earlier->name, unit,
                        (unsigned long long)earlier->first, (unsigned long long)earlier->end - 1);
        }
        if (span->space != furthest->space || span->end > furthest->end)
            furthest = span;
    }
}
