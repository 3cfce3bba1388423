/* Sorts glslcc's errors into kinds, and reads from the manual which of them are meant to differ from glslc. */
#ifndef TESTS_FUZZ_REFUSAL_KIND_H
#define TESTS_FUZZ_REFUSAL_KIND_H

#include "tests/fuzz/peer.h"

enum { LONGEST_MESSAGE = 400 };

typedef struct {
    size_t begin, end;
} Span;

typedef struct {
    char *pattern;           /* for a row of the manual, in which '*' stands for any text; otherwise NULL */
    unsigned refused, asked; /* mutants that glslcc refused, and how many of those went to the peer */
    unsigned accepted;       /* by the peer */
} Kind;

typedef struct {
    Kind *kind;   /* NULL if the shader compiles. It tells the language's words apart, but not the shader's own names */
    Kind *family; /* the same message, whatever it quotes */
    unsigned line;
    char message[LONGEST_MESSAGE];
} Refusal;

/* Where a line is in the shader's text, without its newline. The first is 1. */
Span find_line(const Shader *shader, unsigned number);

/* Each piece of code in the first column of the table "Errors that glslc does not give" is a pattern for messages. */
void read_listed_kinds(const char *manual);

/* Prints the patterns for which no shader turned up that the peer accepts, and returns their number. */
unsigned report_unconfirmed_kinds(void);

/* Compiles the shader. Its first error that the manual lists counts, or else its first error. */
Refusal find_refusal(const Shader *shader);

#endif
