/* Folds a call of a built-in function. Its row in the definitions ends with a small tree of SPIR-V operations, the
 * steps, which spvgen runs on ids to lower the call. This runs the same steps on constants. */
#ifndef SEMA_FOLDING_STEPS_H
#define SEMA_FOLDING_STEPS_H

#include "sema/program/program.h"

/* Every argument of the call must be constant. Returns NULL if a step cannot be folded. */
const Constant *fold_builtin(TypeTable *types, const Expression *call);

#endif
