/* What is said about a name in words: the comment on its declaration, or the sentence in a built-in's definition row.
 */
#ifndef CLIENTS_SERVER_FEATURES_PROSE_H
#define CLIENTS_SERVER_FEATURES_PROSE_H

#include "clients/server/features/describe.h"

/* Remembers each file's comments, so that a request may ask about every name. All but `analysis` start as zero. */
typedef struct {
    const Analysis *analysis;
    bool wants_markdown;
    Map by_source;
    Map declarations; /* by Function: the ranges of its name in each prototype and in its definition */
} Commentary;

typedef enum { COMMENTED_ANYTHING, COMMENTED_FUNCTION, COMMENTED_PARAMETER } Commented;

/* Each returns NULL if there is nothing to say. */
const char *explain_declaration(Commentary *commentary, Range name, Commented what);
const char *explain_mention(Commentary *commentary, const Mention *mention);
const char *explain_function(Commentary *commentary, const Function *function);
const char *explain_member(Commentary *commentary, const Member *member);
const char *explain_symbol(Commentary *commentary, const Symbol *symbol);
const char *sentence_of_function(const FunctionRow *row);
const char *sentence_of_variable(const VariableRow *row);

/* The protocol's MarkupContent, or NULL if `text` is. */
JsonValue *json_prose(const Commentary *commentary, const char *text);

/* comments.c. The plain text of the comments above and beside the declaration whose name is at `name`, or NULL. */
const char *comment_on(Commentary *commentary, Range name, Commented what);

#endif
