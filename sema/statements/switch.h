/* A switch (GLSL 4.60, 6.2) becomes a list of cases, each with its labels and the statements under them. */
#ifndef SEMA_STATEMENTS_SWITCH_H
#define SEMA_STATEMENTS_SWITCH_H

#include "sema/analyzer/nodes.h"

void analyze_switch(Sema *sema, const AstStatement *syntax, Statements *list);

#endif
