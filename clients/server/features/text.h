/* Reads a document's text where the index does not help: its comments, what stands before the cursor, and positions. */
#ifndef CLIENTS_SERVER_FEATURES_TEXT_H
#define CLIENTS_SERVER_FEATURES_TEXT_H

#include "clients/server/server.h"

/* Offsets in a text. */
typedef struct {
    uint32_t begin, end;
} Stretch;
typedef VECTOR(Stretch) Stretches;

/* A copy in which each comment is spaces. `comments` gets where they were. */
Text blank_comments(Arena *arena, const char *text, uint32_t length, Stretches *comments);
/* The text before the cursor, with comments made blank. It has no items if the cursor is in a comment. */
Text text_before_cursor(const Analysis *analysis);
/* The offset of the innermost '(' that is still open in the statement at `end`, and the commas since; or -1. */
int64_t find_open_parenthesis(Text text, uint32_t end, uint32_t *commas);
/* The word that ends at `*end`, after any blanks there. `*end` moves to its start. */
const char *word_before(Arena *arena, Text text, uint32_t *end);
uint32_t start_of_line(const char *text, uint32_t offset);

static inline bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

/* Gives the positions of ascending offsets in one pass over the text, however long its lines are. */
typedef struct {
    Encoding encoding;
    const char *text;
    size_t offset, line, character;
} Ruler;

/* For the sheet that was asked about. */
Ruler start_ruler(const Analysis *analysis);
void advance_ruler(Ruler *ruler, size_t offset);
JsonValue *measure_position(Ruler *ruler, size_t offset);
JsonValue *measure_range(Ruler *ruler, size_t begin, size_t end);

/* Of a location in the sheet that was asked about. */
static inline uint32_t offset_of(const Analysis *analysis, Location location)
{
    return location - analysis->sheet->source->base;
}

#endif
