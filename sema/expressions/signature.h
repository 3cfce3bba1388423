/* Turns a built-in's row into signatures. A type variable takes its candidates from the argument in its place, so a
 * call looks at a handful of overloads, though a row may stand for hundreds. */
#ifndef SEMA_EXPRESSIONS_SIGNATURE_H
#define SEMA_EXPRESSIONS_SIGNATURE_H

#include "sema/expressions/overload.h"

void add_builtin_candidates(Sema *sema, const FunctionRow *row, const CallSite *call, Binding binding,
                            Candidates *candidates);

/* Every overload of a row that the shader could call at this place, with all its optional parameters. */
Candidates list_row_candidates(Unit *unit, const FunctionRow *row, Location location);

#endif
