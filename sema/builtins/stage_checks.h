/* Checks on calls of the built-in functions that belong to one stage. */
#ifndef SEMA_BUILTINS_STAGE_CHECKS_H
#define SEMA_BUILTINS_STAGE_CHECKS_H

#include "sema/analyzer/analyzer.h"

bool check_unconditional(Sema *sema, const Expression *call, const char *rule);

#endif
