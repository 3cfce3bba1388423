/* GL_NV_explicit_typecast, 5.11: a cast is a constructor of one argument, between numbers and buffer references. */
#ifndef SEMA_EXPRESSIONS_CAST_H
#define SEMA_EXPRESSIONS_CAST_H

#include "sema/analyzer/recursion.h"

ExpressionAnalyzer analyze_cast;

#endif
