/* Fills the index that editors query. Only index_name may be called when the context has no index. The other functions
 * run for every symbol or expression, so for speed their callers test for an index first. */
#ifndef SEMA_ANALYZER_INDEXING_H
#define SEMA_ANALYZER_INDEXING_H

#include "base/index.h"
#include "sema/analyzer/analyzer.h"

void index_symbol(Sema *sema, const Symbol *symbol);
/* Records that the most recently declared symbol goes out of scope. */
void index_end_of_symbol(Sema *sema);
/* Records a mention of the symbol or built-in function that the name denotes at this point. */
void index_name(Sema *sema, AstWord word);
void index_expression(Sema *sema, const AstExpression *syntax, const Expression *expression);

/* Records that analysis has reached this location. First analyses the statements before it that
 * error recovery dropped. */
void index_up_to(Sema *sema, Location location);

#endif
