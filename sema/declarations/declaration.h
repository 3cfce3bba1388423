/* Sorts out what kind of declaration the parser found (GLSL 4.60, chapter 4 and section 6.1). */
#ifndef SEMA_DECLARATIONS_DECLARATION_H
#define SEMA_DECLARATIONS_DECLARATION_H

#include "sema/analyzer/nodes.h"

/* `statements` receives what a local declaration does at run time; it is NULL at global scope. */
void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements);

#endif
