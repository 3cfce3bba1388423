/* Calls: tells functions from constructors and methods, and passes the arguments (GLSL 4.60, 6.1.1). */
#ifndef SEMA_EXPRESSIONS_CALL_H
#define SEMA_EXPRESSIONS_CALL_H

#include "sema/analyzer/recursion.h"

ExpressionAnalyzer analyze_call;

#endif
