/* The tokens of a file as it is written: nothing is preprocessed, so every branch of an #if is seen. It allocates
 * nothing and reports nothing, and is for the questions that come before a file can be compiled. */
#ifndef CLIENTS_SERVER_WORKSPACE_TOKENS_H
#define CLIENTS_SERVER_WORKSPACE_TOKENS_H

#include "base/arena.h"

typedef enum {
    RAW_END,
    RAW_WORD,
    RAW_NUMBER,
    RAW_PUNCTUATOR,  /* one character, or one of && || == != <= >= ## */
    RAW_HEADER_NAME, /* of an #include, without its quotes or brackets */
    RAW_DIRECTIVE,   /* the word after a '#' that begins a line; it may be empty */
    RAW_END_OF_DIRECTIVE,
} RawKind;

typedef struct {
    RawKind kind;
    const char *text;
    uint32_t length;
} RawToken;

typedef struct {
    const char *next, *end;
    bool at_line_start, in_directive, wants_header_name;
} Tokenizer;

/* A NUL must follow the text. */
Tokenizer start_tokenizer(const char *text, size_t length);
RawToken next_raw_token(Tokenizer *tokenizer);

static inline RawToken peek_raw_token(Tokenizer tokenizer)
{
    return next_raw_token(&tokenizer);
}

static inline bool is_raw(RawToken token, const char *spelling)
{
    return token.length && *token.text == *spelling && strncmp(token.text, spelling, token.length) == 0 &&
           !spelling[token.length];
}

static inline bool opens_conditional(RawToken directive)
{
    return is_raw(directive, "if") || is_raw(directive, "ifdef") || is_raw(directive, "ifndef");
}

/* Tells the names that are being declared, without parsing: such a name follows '#define', or another word, or a comma
 * in a statement that has declared one already, and no word follows it. A member of a struct or block counts as global.
 */
typedef struct {
    RawToken previous;
    uint32_t braces, parentheses;
    bool in_directive, after_define, in_declaration, in_function;
} Declarators;

typedef enum { DECLARES_NOTHING, DECLARES_LOCAL, DECLARES_GLOBAL } Declares;

/* Takes each token of a file in turn. */
Declares track_declarators(Declarators *state, RawToken token);

#endif
