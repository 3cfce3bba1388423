/* Fills the context's index as analysis goes. Only index_name may be called when there is none: the others run for
 * every symbol or expression, so their callers ask first. */
#ifndef SEMA_ANALYZER_INDEXING_H
#define SEMA_ANALYZER_INDEXING_H

#include "base/index.h"
#include "sema/analyzer/analyzer.h"

void index_symbol(Sema *sema, const Symbol *symbol);
/* For the latest symbol that is still in scope. */
void index_end_of_symbol(Sema *sema);
/* Whatever the name means at this point. */
void index_name(Sema *sema, AstWord word);
void index_expression(Sema *sema, const AstExpression *syntax, const Expression *expression);

/* Notes that analysis has come to this location, and first takes up what the parser salvaged before it. */
void index_up_to(Sema *sema, Location location);

#endif
