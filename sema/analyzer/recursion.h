/* GLSL's grammar is recursive: a qualifier holds expressions, an expression types, and a declaration statements. These
 * are the only functions that a folder of sema may call in a later one, apart from the hooks that rows name. */
#ifndef SEMA_ANALYZER_RECURSION_H
#define SEMA_ANALYZER_RECURSION_H

#include "sema/analyzer/nodes.h"

typedef Expression *ExpressionAnalyzer(Sema *sema, const AstExpression *syntax);

ExpressionAnalyzer analyze_value; /* which is read */

/* The value of an integer constant expression between `least` and `most`; false after an error. `what` names it. */
bool evaluate_integer(Sema *sema, const AstExpression *syntax, const char *what, int64_t least, int64_t most,
                      int64_t *value);

const Type *analyze_type(Sema *sema, const AstExpression *syntax);

/* The type with the brackets that follow a declared name. */
const Type *apply_dimensions(Sema *sema, const Type *type, const AstDimension *dimensions);

/* The statements of a function's body, in the scope that is open. */
Statement *analyze_body(Sema *sema, const AstStatement *compound);
/* Likewise, but the syntax of a long one is used up on the way. */
Statement *analyze_function_body(Sema *sema, const AstStatement *compound);

/* `statements` takes those of local variables, and is NULL at global scope. */
void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements);

#endif
