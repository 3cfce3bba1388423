/* Unary, binary, assignment and conditional operators (GLSL 4.60, 5.8 and 5.9). */
#ifndef SEMA_EXPRESSIONS_OPERATOR_H
#define SEMA_EXPRESSIONS_OPERATOR_H

#include "sema/analyzer/recursion.h"

/* Reports a type whose values cannot be assigned, compared or passed whole. `action` is a verb. */
bool check_copyable(Sema *sema, const Type *type, Range range, const char *action);
Expression *apply_operator(Sema *sema, TokenKind operation, Expression *left, Expression *right, Range range);
ExpressionAnalyzer analyze_binary;
ExpressionAnalyzer analyze_assignment;
ExpressionAnalyzer analyze_unary;
ExpressionAnalyzer analyze_conditional;

#endif
