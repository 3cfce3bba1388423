/* Folds a call of a built-in function by running the steps of its row on constants. */
#ifndef SEMA_FOLDING_STEPS_H
#define SEMA_FOLDING_STEPS_H

#include "sema/program/program.h"

/* Of a call whose arguments all have constants. NULL if its steps cannot be folded. */
const Constant *fold_builtin(TypeTable *types, const Expression *call);

#endif
