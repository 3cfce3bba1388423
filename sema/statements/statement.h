/* Statements (GLSL 4.60, chapter 6). The three loops become one kind, and a switch a list of cases. */
#ifndef SEMA_STATEMENTS_STATEMENT_H
#define SEMA_STATEMENTS_STATEMENT_H

#include "sema/analyzer/nodes.h"

void analyze_statement(Sema *sema, const AstStatement *syntax, Statements *list);

#endif
