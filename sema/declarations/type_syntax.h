/* From the expression that spells a type to the type: names, arrays and generic types. */
#ifndef SEMA_DECLARATIONS_TYPE_SYNTAX_H
#define SEMA_DECLARATIONS_TYPE_SYNTAX_H

#include "sema/analyzer/analyzer.h"

/* An integer argument of a generic type, in the one form that makes equal types the same; NULL after an error. */
const Expression *generic_integer(Sema *sema, Expression *value, const char *what, int64_t least, int64_t most);

/* The first argument of a generic type, or void if that is not a type. */
const Type *generic_component(Sema *sema, const AstExpression *syntax);
/* The two arguments of a type such as 'vector<float, 8>'. Returns false after an error. */
bool read_scalar_and_count(Sema *sema, const AstExpression *syntax, const char *what, int64_t most,
                           TypeArgument *arguments);

#endif
