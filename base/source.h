/* Sources and locations. Every inclusion of a file takes a span of one 32-bit space, so that a location is a single
 * number, and line and column are worked out only when someone asks. The upper half of the space belongs to macro
 * expansions: each takes a span as long as the macro's body, and remembers where the macro was used. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/name.h"
#include "base/vector.h"

typedef uint32_t Location; /* 0 is nowhere */

typedef struct {
    Location begin, end; /* `end` is just past the last character */
} Range;

#define NO_RANGE ((Range){0, 0})
#define FIRST_MACRO_LOCATION 0x80000000u
#define PREAMBLE_PATH "<command line>"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What the directives so far say about the text from `location` up to the source's next mark. */
typedef struct {
    Location location;
    uint32_t order; /* marks are numbered as the preprocessor meets them, across files */
    int32_t line_shift;
    const char *presumed_path; /* as changed by #line */
    uint32_t string_number;    /* the value of __FILE__ */
    uint32_t silenced;         /* a bit for each Warning that a #pragma has turned off */
    const uint8_t *behaviours; /* a Behaviour for each extension */
} Mark;

typedef struct Source {
    const char *path;
    const char *text;
    uint32_t length;
    Location base;
    Location included_at; /* the #include directive, or 0 */
    uint32_t input;       /* which of the compilation's sources it is, or was included for */
    VECTOR(Mark) marks;
    VECTOR(uint32_t) line_starts; /* built on demand */
} Source;

typedef struct {
    Location base;     /* of this expansion's own span */
    Location spelling; /* where the macro's body is written */
    Range use;
    Range file_use; /* the outermost macro use that it comes from */
    const Name *macro;
} Expansion;

/* A run of locations that all have the same mark. */
typedef struct {
    Location begin;
    uint32_t length;
    const Mark *mark;
} MarkSpan;

typedef struct {
    VECTOR(Source *) files;
    VECTOR(Expansion) expansions;
    VECTOR(Range) skipped; /* by conditionals; kept only for warnings and editors */
    uint32_t origin; /* how much of each half is left free at its start, for the tables that this may be merged with */
    uint32_t file_space, macro_space; /* how much of each half is taken, with that */
    uint32_t mark_count;
    MarkSpan *recent; /* mark_at's cache: one span in a file, and one in an expansion */
    uint32_t input;   /* the one being read */
} SourceTable;

/* A location as a person reads it. */
typedef struct {
    const char *path;
    uint32_t line, column; /* from 1; the column counts bytes */
    const char *line_text;
    uint32_t line_length;
} Position;

/* The text must outlive the table. The source has no mark yet. */
Source *add_source(Arena *arena, SourceTable *table, const char *path, const char *text, uint32_t length);
void add_mark(Arena *arena, SourceTable *table, Source *source, Mark mark);

/* The expansion that produced a location, or NULL if the location is in a file. */
const Expansion *expansion_at(const SourceTable *table, Location location);
/* The locations that it has taken. */
Range expansion_span(const SourceTable *table, const Expansion *expansion);

/* These take any location but 0, and first follow it out to the outermost macro use. */
Location file_location(const SourceTable *table, Location location);
Range file_range(const SourceTable *table, Range range);
Source *source_at(const SourceTable *table, Location location);
const Mark *search_mark(const SourceTable *table, Location location);
Position position_at(Arena *arena, const SourceTable *table, Location location);

/* The mark in force at a location. Sema asks at nearly every node, and nearly always about the same stretch of text as
 * before, so the latest answer is cached. */
static inline const Mark *mark_at(const SourceTable *table, Location location)
{
    const MarkSpan *span = &table->recent[location >= FIRST_MACRO_LOCATION];
    return location - span->begin < span->length ? span->mark : search_mark(table, location);
}

/* A key that sorts locations in the order in which the preprocessor read them, across included files. */
uint64_t reading_order(const SourceTable *table, Location location);

static inline Range join_ranges(Range first, Range last)
{
    return (Range){first.begin, last.end};
}

#endif
