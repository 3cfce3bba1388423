/* Keywords are rows of the definition files, and are recognised after preprocessing. A word that the version and the
 * enabled extensions do not make a keyword is an ordinary identifier. */
#ifndef LEXER_KEYWORD_H
#define LEXER_KEYWORD_H

#include "base/availability.h"

/* The keywords that the grammar knows one by one. */
#define GRAMMAR_KEYWORDS(KEYWORD)                                                                                      \
    KEYWORD(BREAK)                                                                                                     \
    KEYWORD(CASE)                                                                                                      \
    KEYWORD(CONTINUE)                                                                                                  \
    KEYWORD(DEFAULT)                                                                                                   \
    KEYWORD(DO)                                                                                                        \
    KEYWORD(ELSE)                                                                                                      \
    KEYWORD(FALSE)                                                                                                     \
    KEYWORD(FOR)                                                                                                       \
    KEYWORD(IF)                                                                                                        \
    KEYWORD(LAYOUT)                                                                                                    \
    KEYWORD(PRECISION)                                                                                                 \
    KEYWORD(RETURN)                                                                                                    \
    KEYWORD(STRUCT)                                                                                                    \
    KEYWORD(SWITCH)                                                                                                    \
    KEYWORD(TRUE)                                                                                                      \
    KEYWORD(UNSIGNED)                                                                                                  \
    KEYWORD(WHILE)

#define KEYWORD_KIND(name) KEYWORD_##name,
typedef enum {
    KEYWORD_RESERVED,     /* parsed as an identifier, which sema refuses to declare */
    KEYWORD_TYPE,         /* the payload is an index in `builtin_types` */
    KEYWORD_GENERIC_TYPE, /* likewise; it takes arguments, as in coopmat<...> */
    KEYWORD_QUALIFIER,    /* the payload is a Qualifier */
    KEYWORD_QUALIFIER_WITH_ARGUMENTS,
    KEYWORD_STATEMENT, /* such as 'discard'; the payload is a SPIR-V opcode */
    GRAMMAR_KEYWORDS(KEYWORD_KIND) KEYWORD_KIND_COUNT
} KeywordKind;

typedef struct {
    uint16_t kind, payload;
    Availability availability;
    uint16_t next; /* another meaning of the same word */
} KeywordRow;

extern const KeywordRow keyword_rows[];

/* What the word means at this point of the shader, or NULL if it is an ordinary identifier. */
const KeywordRow *classify_word(const Context *context, const Name *name, Location location);

/* If some other version or extension makes the identifier a keyword, reports that and returns true. */
bool report_unavailable_keyword(Context *context, const Name *name, Range range);

#endif
