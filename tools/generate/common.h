/* What all parts of the table generator share: memory that is never freed, failing, and the text of generated files. */
#ifndef TOOLS_GENERATE_COMMON_H
#define TOOLS_GENERATE_COMMON_H

#include "base/vector.h"

extern Arena *const arena;

/* 'file:line' of the row being read, for messages. */
extern const char *current_place;

_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
const char *read_text_file(const char *path);
void write_text_file(const char *path, const char *text);

/* Leaves the file alone if it already holds this text, so that make rebuilds only what depends on a change. */
void write_if_changed(const char *folder, const char *name, const Text *text);

#define APPEND(text, ...) text_format(arena, text, __VA_ARGS__)

static inline bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

const char *upper_case(const char *word);

/* Strings in order of first appearance, each with its index. */
typedef VECTOR(const char *) Strings;
int find_string(const Strings *strings, const char *string); /* -1 if absent */
int add_string(Strings *strings, const char *string);

/* The rows of one C array, as initialisers. Tables refer to each other by index, never by pointer, so that loading the
 * library relocates nothing. */
typedef struct {
    const char *type, *name;
    Strings rows;
    const char *length; /* only if the rows have designators */
} Table;

uint32_t add_row(Table *table, const char *format, ...) PRINTF_LIKE(2);
/* Ends a list, which is the rows from `first` on, and returns where it starts. If the table already has the same run of
 * rows, the new ones are removed and the list is that run. */
uint32_t share_rows(Table *table, uint32_t first);
void print_table(Text *out, const Table *table);

/* A pool of NUL-terminated strings, addressed by offset. */
uint32_t add_to_pool(Text *pool, const char *string);
void print_pool(Text *out, const char *name, const Text *pool);

/* Prints 'typedef enum { PREFIX_first = start, ..., PREFIX_COUNT } type;'. */
void print_enum(Text *out, const char *type, const char *prefix, const Strings *names, int start);

#endif
