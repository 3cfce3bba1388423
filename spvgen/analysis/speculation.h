/* Which operands of ?:, && and || may be evaluated whatever the condition, so that no branch is needed. */
#ifndef SPVGEN_ANALYSIS_SPECULATION_H
#define SPVGEN_ANALYSIS_SPECULATION_H

#include "sema/program/program.h"

bool is_cheap(const Expression *expression);

#endif
