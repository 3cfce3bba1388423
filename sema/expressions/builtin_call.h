/* Finishes a call of a built-in once its overload is chosen: availability, the row's checks, precision and folding. */
#ifndef SEMA_EXPRESSIONS_BUILTIN_CALL_H
#define SEMA_EXPRESSIONS_BUILTIN_CALL_H

#include "sema/expressions/overload.h"

/* Checks a call whose arguments are already converted, and folds it if it can. */
Expression *finish_builtin_call(Sema *sema, const CallSite *call, const Candidate *chosen);

#endif
