/* Splits definition files into rows, and rows into clauses of tokens. docs/definitions.md describes the notation. */
#ifndef TOOLS_GENERATE_ROW_H
#define TOOLS_GENERATE_ROW_H

#include "tools/generate/common.h"

/* A cursor over some tokens. */
typedef struct {
    const char *const *next, *const *end;
} Tokens;

typedef enum {
    HEAD,
    NEEDS,
    DECLARES,
    CHECKS,
    WHERE,
    ON,
    OF,
    IMPLIES,
    VERSIONS,
    IS,
    RULES,
    LINKS,
    DESCRIPTOR,
    ARROW,
    SAYS,
    CLAUSE_COUNT
} Clause;

typedef struct Row {
    const char *place;
    Tokens clauses[CLAUSE_COUNT];
    const struct Row *section; /* the 'section' row above it in its file, or NULL */
} Row;

typedef VECTOR(Row *) Rows;

void read_rows(const char *path, Rows *rows);

static inline bool at_end(const Tokens *tokens)
{
    return tokens->next == tokens->end;
}

/* The token `ahead` places on, or "" past the end. */
const char *peek(const Tokens *tokens, int ahead);
const char *take(Tokens *tokens);
bool accept(Tokens *tokens, const char *token);
void expect(Tokens *tokens, const char *token);
void expect_end(const Tokens *tokens);
/* Takes a token in double quotes, and returns what is between them. */
const char *take_string(Tokens *tokens);

#endif
