/* Preprocessing tokens. Keywords are still identifiers here, and numbers are still text. */
#ifndef LEXER_TOKEN_H
#define LEXER_TOKEN_H

#include "base/context.h"

#define PUNCTUATORS(PUNCTUATOR)                                                                                        \
    PUNCTUATOR(LEFT_PAREN, "(")                                                                                        \
    PUNCTUATOR(RIGHT_PAREN, ")")                                                                                       \
    PUNCTUATOR(LEFT_BRACKET, "[")                                                                                      \
    PUNCTUATOR(RIGHT_BRACKET, "]")                                                                                     \
    PUNCTUATOR(LEFT_BRACE, "{")                                                                                        \
    PUNCTUATOR(RIGHT_BRACE, "}")                                                                                       \
    PUNCTUATOR(DOT, ".")                                                                                               \
    PUNCTUATOR(COMMA, ",")                                                                                             \
    PUNCTUATOR(COLON, ":")                                                                                             \
    PUNCTUATOR(SEMICOLON, ";")                                                                                         \
    PUNCTUATOR(QUESTION, "?")                                                                                          \
    PUNCTUATOR(BANG, "!")                                                                                              \
    PUNCTUATOR(TILDE, "~")                                                                                             \
    PUNCTUATOR(INCREMENT, "++")                                                                                        \
    PUNCTUATOR(DECREMENT, "--")                                                                                        \
    PUNCTUATOR(LESS, "<")                                                                                              \
    PUNCTUATOR(GREATER, ">")                                                                                           \
    PUNCTUATOR(LESS_EQUAL, "<=")                                                                                       \
    PUNCTUATOR(GREATER_EQUAL, ">=")                                                                                    \
    PUNCTUATOR(EQUAL, "==")                                                                                            \
    PUNCTUATOR(NOT_EQUAL, "!=")                                                                                        \
    PUNCTUATOR(LOGICAL_AND, "&&")                                                                                      \
    PUNCTUATOR(LOGICAL_OR, "||")                                                                                       \
    PUNCTUATOR(LOGICAL_XOR, "^^")                                                                                      \
    PUNCTUATOR(PLUS, "+")                                                                                              \
    PUNCTUATOR(MINUS, "-")                                                                                             \
    PUNCTUATOR(STAR, "*")                                                                                              \
    PUNCTUATOR(SLASH, "/")                                                                                             \
    PUNCTUATOR(PERCENT, "%")                                                                                           \
    PUNCTUATOR(SHIFT_LEFT, "<<")                                                                                       \
    PUNCTUATOR(SHIFT_RIGHT, ">>")                                                                                      \
    PUNCTUATOR(AMPERSAND, "&")                                                                                         \
    PUNCTUATOR(CARET, "^")                                                                                             \
    PUNCTUATOR(BAR, "|")                                                                                               \
    PUNCTUATOR(PLUS_ASSIGN, "+=")                                                                                      \
    PUNCTUATOR(MINUS_ASSIGN, "-=")                                                                                     \
    PUNCTUATOR(STAR_ASSIGN, "*=")                                                                                      \
    PUNCTUATOR(SLASH_ASSIGN, "/=")                                                                                     \
    PUNCTUATOR(PERCENT_ASSIGN, "%=")                                                                                   \
    PUNCTUATOR(SHIFT_LEFT_ASSIGN, "<<=")                                                                               \
    PUNCTUATOR(SHIFT_RIGHT_ASSIGN, ">>=")                                                                              \
    PUNCTUATOR(AMPERSAND_ASSIGN, "&=")                                                                                 \
    PUNCTUATOR(CARET_ASSIGN, "^=")                                                                                     \
    PUNCTUATOR(BAR_ASSIGN, "|=")                                                                                       \
    PUNCTUATOR(ASSIGN, "=")

#define PUNCTUATOR_KIND(name, spelling) TOKEN_##name,
typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_STRING,      /* its name keeps the quotes */
    TOKEN_OTHER,       /* characters that GLSL has no use for; an error only if they reach the parser */
    TOKEN_PARAMETER,   /* in the body of a macro */
    TOKEN_PLACEMARKER, /* an empty argument next to ## */
    TOKEN_HASH,
    TOKEN_PASTE,
    PUNCTUATORS(PUNCTUATOR_KIND) TOKEN_KIND_COUNT
} TokenKind;

typedef struct {
    Name *name; /* the spelling of anything but a punctuator */
    Location location;
    union {
        uint16_t length;    /* in the source, as far as it fits; 1 if ## or a built-in macro made the token */
        uint16_t parameter; /* of a TOKEN_PARAMETER */
    };
    uint8_t kind;
    bool after_space : 1;
    bool never_expand : 1; /* it names a macro, and was met inside that macro's expansion (C++98, 16.3.4) */
} Token;

const char *punctuator_spelling(TokenKind kind);
const char *token_spelling(const Token *token);

/* For a token that GLSL has no use for. Names the cause where it is a character pasted from a document. */
void report_stray_token(Context *context, const Token *token);

static inline Range token_range(const Token *token)
{
    return (Range){token->location, token->location + token->length};
}

static inline bool ends_statement(const Token *token)
{
    return token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_RIGHT_BRACE;
}

static inline bool is_shift(TokenKind operation)
{
    return operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT;
}

/* The operator that a compound assignment such as += applies. */
static inline TokenKind assigned_operator(TokenKind assignment)
{
    return assignment - TOKEN_PLUS_ASSIGN + TOKEN_PLUS;
}

#endif
