/* Members, swizzles, indexing and length() (GLSL 4.60, 5.5 to 5.7). */
#ifndef SEMA_EXPRESSIONS_ACCESS_H
#define SEMA_EXPRESSIONS_ACCESS_H

#include "sema/analyzer/recursion.h"

Expression *member_expression(Sema *sema, Expression *base, uint32_t index, Range range);
ExpressionAnalyzer analyze_field;
ExpressionAnalyzer analyze_index;
ExpressionAnalyzer analyze_method;

#endif
