/* The 'invariant' qualifier (GLSL 4.60, 4.8.1 and ESSL 3.20, 4.8.1). */
#ifndef SEMA_INTERFACE_INVARIANCE_H
#define SEMA_INTERFACE_INVARIANCE_H

#include "sema/analyzer/analyzer.h"

bool can_be_invariant(const Context *context, Qualifier storage);
/* 'invariant name;', for the symbol of a variable or member. */
void make_invariant(Sema *sema, const Symbol *symbol, Range range);
void apply_invariant_pragma(Unit *unit);

#endif
