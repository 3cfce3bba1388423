/* Which operands of ?:, && and || may be evaluated whatever the condition, so that no branch is needed. */
#ifndef SPVGEN_ANALYSIS_SPECULATION_H
#define SPVGEN_ANALYSIS_SPECULATION_H

#include "sema/program/program.h"

/* Whether it has no effect, cannot fault, and costs less than a branch. */
bool is_cheap(const Expression *expression);

#endif
