/* Reports an undeclared name, with a hint at what was meant. */
#ifndef SEMA_EXPRESSIONS_UNDECLARED_H
#define SEMA_EXPRESSIONS_UNDECLARED_H

#include "sema/analyzer/analyzer.h"

/* Adds a note to the latest error if a function of this name is declared further on, and returns whether one is. */
bool note_later_function(Sema *sema, const Name *name);
/* `what` is "variable", "function" or "type". Says what would enable the name, or suggests a near one. */
void report_undeclared(Sema *sema, Name *name, Range range, const char *what);

/* For 'Scene.tint', where 'Scene' names the block and not its instance. */
void report_block_as_value(Sema *sema, const Name *name, Range range);

#endif
