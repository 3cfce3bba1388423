/* GLSL's grammar is recursive: a qualifier holds expressions, an expression types, and a declaration statements. These
 * are the only functions that a folder of sema may call in a later one, apart from the hooks that rows name. */
#ifndef SEMA_ANALYZER_RECURSION_H
#define SEMA_ANALYZER_RECURSION_H

#include "sema/analyzer/nodes.h"

typedef Expression *ExpressionAnalyzer(Sema *sema, const AstExpression *syntax);

ExpressionAnalyzer analyze_value; /* an expression whose value is read */

/* The value of an integer constant expression between `least` and `most`; false after an error. `what` names it. */
bool evaluate_integer(Sema *sema, const AstExpression *syntax, const char *what, int64_t least, int64_t most,
                      int64_t *value);

const Type *analyze_type(Sema *sema, const AstExpression *syntax);

/* The type with the brackets that follow a declared name. */
const Type *apply_dimensions(Sema *sema, const Type *type, const AstDimension *dimensions);

/* The statements of a function's body, in the scope that is open. */
Statement *analyze_body(Sema *sema, const AstStatement *compound);
/* As analyze_body, but it may recycle the memory of the syntax tree, so `compound` cannot be read afterwards. */
Statement *analyze_function_body(Sema *sema, const AstStatement *compound);

/* The declarations of local variables are appended to `statements`, which is NULL at global scope. */
void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements);

#endif
