/* Spells variables, functions and types as GLSL, and asks the index what names mean. */
#ifndef CLIENTS_SERVER_FEATURES_DESCRIBE_H
#define CLIENTS_SERVER_FEATURES_DESCRIBE_H

#include "clients/server/features/features.h"
#include "sema/analyzer/analyzer.h"

typedef struct {
    const char *result, *name;
    Strings parameters;
    const Function *function; /* or NULL */
    const FunctionRow *row;   /* of a built-in, or NULL */
    Range declared;           /* the name of a macro or struct */
    bool is_chosen;           /* by the call that it was listed for */
} Signature;
typedef VECTOR(Signature) Signatures;

const char *describe_variable(Context *context, const Qualifiers *qualifiers, const Type *type, const Name *name);
const char *describe_constant(Context *context, const Constant *constant);
const char *describe_macro(const Analysis *analysis, const Macro *macro);
/* "out ", "inout " or "". */
const char *direction_of_row(const ParameterRow *parameter);
const char *spell_signature(Arena *arena, const Signature *signature);

Signature signature_of_function(Context *context, const Function *function);
/* The overloads that are available at the cursor, or all of them if none is. `call` may be NULL. */
Signatures list_builtin_overloads(const Analysis *analysis, const Name *name, const Expression *call);

/* What the name means at the cursor, or NULL. */
const Symbol *symbol_at_cursor(const Analysis *analysis, const Name *name);
bool is_visible(const Analysis *analysis, const Visibility *visibility);
/* By a name's id: its latest Mention as a macro before the cursor, whose subject is NULL unless it is defined. */
Map macros_at_cursor(const Analysis *analysis);

typedef VECTOR(Mention) Mentions;
void sort_mentions(Mentions *mentions);
/* Those of the document, settled and sorted, each with its written range. A name in a macro's body has one for each
 * use. */
Mentions list_written_mentions(const Analysis *analysis);

static inline bool is_in_document(const Analysis *analysis, Range range)
{
    return range.begin && sheet_at(analysis, range.begin) == analysis->sheet;
}

static inline Structure *structure_of(const Mention *member)
{
    return ((const Type *)member->subject)->structure;
}

#endif
