/* Expressions (GLSL 4.60, chapter 5): names and literals here, and every other kind in a file of its own. */
#ifndef SEMA_EXPRESSIONS_EXPRESSION_H
#define SEMA_EXPRESSIONS_EXPRESSION_H

#include "sema/analyzer/nodes.h"
#include "sema/analyzer/recursion.h"

ExpressionAnalyzer analyze_expression;      /* makes no check that the result can be read */
ExpressionAnalyzer analyze_tolerated_value; /* see check_tolerated_read */
ExpressionAnalyzer analyze_condition;       /* requires a bool */
Arguments analyze_arguments(Sema *sema, const AstExpression *first, bool takes_functions);

#endif
