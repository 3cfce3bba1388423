/* Turns the text of one source into preprocessing tokens. Comments and line continuations end here. */
#ifndef LEXER_SCANNER_H
#define LEXER_SCANNER_H

#include "base/context.h"
#include "lexer/token.h"

/* A removed line continuation: text from `offset` in the scanned copy on lies `shift` bytes later in the source. */
typedef struct {
    uint32_t offset, shift;
} Splice;

/* For testing eight bytes of text at once. */
#define IN_EACH_BYTE(byte) ((uint64_t)(byte)*0x0101010101010101u)

typedef struct {
    Context *context;
    void *flex;
    char *buffer, *buffer_end; /* a copy without continuations, which flex may write to */
    Location base;
    VECTOR(Splice) splices;
    uint32_t next_splice, shift;
    const char *comment_start;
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

/* The text that has not been scanned yet, for a caller that reads some itself and then says where to go on. */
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

/* For open_scanner. */
void start_flex(Scanner *scanner, size_t size);

#endif
