/* Turns the text of one source into preprocessing tokens. Comments and line continuations end here. */
#ifndef LEXER_SCANNER_H
#define LEXER_SCANNER_H

#include "base/context.h"
#include "lexer/token.h"

/* A removed line continuation: text from `offset` in the window on lies `shift` bytes later in the source. */
typedef struct {
    uint32_t offset, shift;
} Splice;

typedef struct {
    Context *context;
    void *flex;
    const char *text;
    uint32_t length;
    Location base;

    /* The window: a copy of some lines without their continuations, which flex may write to. */
    char *buffer, *buffer_end;
    size_t capacity;
    uint32_t window_end; /* as an offset in `text` */
    VECTOR(Splice) splices;
    uint32_t next_splice, shift;

    Location comment_start;
    Location end; /* 0 until it is reached */
} Scanner;

void open_scanner(Scanner *scanner, Context *context, const char *text, uint32_t length, Location base);

/* Yields TOKEN_END at the end of the text, and again after it. */
void scan_token(Scanner *scanner, Token *token);

/* Before the end of the text: as scan_token, but it leaves the token's name out of the table of names. */
void scan_skipped_token(Scanner *scanner, Token *token);

/* As scan_token, but passes over the ends of lines, and returns whether there was one. */
bool scan_across_lines(Scanner *scanner, Token *token);

/* As scan_token, but "name" and <name> come as one TOKEN_STRING, in which a backslash is no escape. */
void scan_header_name(Scanner *scanner, Token *token);

/* Passes over text up to the TOKEN_NEWLINE or TOKEN_END that it yields, looking only for comments. */
void scan_to_end_of_line(Scanner *scanner, Token *token);

/* The same, but goes on past lines that cannot be directives. */
void scan_to_likely_directive(Scanner *scanner, Token *token);

/* How much of the source has been scanned. */
uint32_t scanner_offset(Scanner *scanner);
/* Goes on at a later offset, which scanner_offset once gave between two lines of the same text. */
void skip_to_offset(Scanner *scanner, uint32_t offset);

/* The part of the window that has not been scanned yet, for a caller that reads some itself and then says where to go
 * on. */
char *pause_scanner(Scanner *scanner);
void resume_scanner(Scanner *scanner, char *text);

/* The position in the buffer of the next removed line continuation. Text before it lies `scanner->shift` bytes
 * later in the source. */
static inline const char *next_splice(const Scanner *scanner)
{
    return scanner->next_splice < scanner->splices.count
               ? scanner->buffer + scanner->splices.items[scanner->next_splice].offset
               : scanner->buffer_end;
}

/* The location of a character in the window. Successive calls must not go back in the text. */
static inline Location scanner_location(Scanner *scanner, const char *text)
{
    uint32_t offset = (uint32_t)(text - scanner->buffer);
    ASSERT(!scanner->next_splice || scanner->splices.items[scanner->next_splice - 1].offset <= offset);
    while (scanner->next_splice < scanner->splices.count &&
           scanner->splices.items[scanner->next_splice].offset <= offset)
        scanner->shift = scanner->splices.items[scanner->next_splice++].shift;
    return scanner->base + offset + scanner->shift;
}

/* Between scanner.c, which fills the window from an offset in the source, and scanner.l, which then starts on it. */
void move_window(Scanner *scanner, uint32_t offset);
void restart_flex(Scanner *scanner);

#endif
