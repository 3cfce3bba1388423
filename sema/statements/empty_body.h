/* -Wempty-body. It is checked during analysis, because the typed tree does not tell ';' from '{}'. */
#ifndef SEMA_STATEMENTS_EMPTY_BODY_H
#define SEMA_STATEMENTS_EMPTY_BODY_H

#include "parser/ast.h"

/* For an 'if' with its else-if chain, or a loop. */
void check_empty_bodies(Context *context, const AstStatement *syntax);

#endif
