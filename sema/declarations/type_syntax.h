/* Turns the syntax of a type, which is parsed as an expression, into a Type: names, arrays and generic types. */
#ifndef SEMA_DECLARATIONS_TYPE_SYNTAX_H
#define SEMA_DECLARATIONS_TYPE_SYNTAX_H

#include "sema/analyzer/analyzer.h"

/* An integer argument of a generic type, in a canonical form so that equal types intern alike; NULL after an error. */
const Expression *generic_integer(Sema *sema, Expression *value, const char *what, int64_t least, int64_t most);

/* The first argument of a generic type, or void if that is not a type. */
const Type *generic_component(Sema *sema, const AstExpression *syntax);
/* The two arguments of a type such as 'vector<float, 8>'. Returns false after an error. */
bool read_scalar_and_count(Sema *sema, const AstExpression *syntax, const char *what, int64_t most,
                           TypeArgument *arguments);

#endif
