/* Spells variables, functions and types as GLSL, for hover, completion and signature help. */
#ifndef CLIENTS_SERVER_DESCRIBE_H
#define CLIENTS_SERVER_DESCRIBE_H

#include "clients/server/server.h"
#include "sema/analyzer/analyzer.h"

typedef struct {
    const char *result, *name;
    Strings parameters;
    Availability availability; /* of a built-in */
    bool is_chosen;            /* by the call that it was listed for */
} Signature;
typedef VECTOR(Signature) Signatures;

const char *describe_variable(Context *context, const Qualifiers *qualifiers, const Type *type, const Name *name);
const char *describe_constant(Context *context, const Constant *constant);
const char *describe_macro(const Analysis *analysis, const Macro *macro);
const char *spell_signature(Arena *arena, const Signature *signature);

Signature signature_of_function(Context *context, const Function *function);
/* The overloads that are available at the cursor, or all of them if none is. `call` may be NULL. */
Signatures list_builtin_overloads(const Analysis *analysis, const Name *name, const Expression *call);

/* What the name means at the cursor, or NULL. */
const Symbol *symbol_at_cursor(const Analysis *analysis, const Name *name);
bool is_visible(const Analysis *analysis, const Visibility *visibility);
/* By a name's id: its latest Mention as a macro before the cursor, whose subject is NULL unless it is defined. */
Map macros_at_cursor(const Analysis *analysis);

/* The text before the cursor, with comments made blank. */
Text text_before_cursor(const Analysis *analysis);
/* The offset of the innermost '(' that is still open in the statement at `end`, and the commas since; or -1. */
int64_t find_open_parenthesis(Text text, uint32_t end, uint32_t *commas);
/* The word that ends at `*end`, after any blanks there. `*end` moves to its start. */
const char *word_before(Arena *arena, Text text, uint32_t *end);

#endif
