/* Expands a built-in's row into concrete signatures for one call. A row such as 'T abs(T x)' stands for an overload for
 * each type in T's class. T is bound only to the types of the argument's shape, so abs(vec3) considers vectors of three
 * components and nothing else. */
#ifndef SEMA_EXPRESSIONS_SIGNATURE_H
#define SEMA_EXPRESSIONS_SIGNATURE_H

#include "sema/expressions/overload.h"

void add_builtin_candidates(Sema *sema, const FunctionRow *row, const CallSite *call, Binding binding,
                            Candidates *candidates);

/* Every overload of a row that the shader could call at this place, with all its optional parameters. */
Candidates list_row_candidates(Unit *unit, const FunctionRow *row, Location location);

#endif
