/* Scopes (GLSL 4.60, 4.2). A name points to its innermost symbol, and each symbol to the one that it hides. */
#ifndef SEMA_ANALYZER_SCOPE_H
#define SEMA_ANALYZER_SCOPE_H

#include "sema/analyzer/analyzer.h"

void open_scope(Sema *sema);
void close_scope(Sema *sema);
/* Reports a reserved name. The prefix 'gl_' goes to `report`, since glslc rejects it only in the names of variables. */
void check_declared_name(Sema *sema, const Name *name, Range range, Reporter *report);
/* Reports a reserved name, or one that this scope already has; the new symbol then hides the old. */
Symbol *declare_symbol(Sema *sema, SymbolKind kind, Name *name, Range range);
/* A struct's first members are found by linear search, which is faster. Only the rest are in `sema->members`. */
enum { UNINDEXED_MEMBERS = 12 };
/* NULL if the type has no such member. */
Member *find_member(const Sema *sema, const Type *type, const Name *name);
bool is_type_syntax(const AstExpression *syntax);
/* As declare_symbol, but it checks nothing. */
Symbol *push_symbol(Sema *sema, SymbolKind kind, Name *name, Range range);

#endif
