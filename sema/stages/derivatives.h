/* Whether invocations run in groups of four, which derivatives and an implicit level of detail need. */
#ifndef SEMA_STAGES_DERIVATIVES_H
#define SEMA_STAGES_DERIVATIVES_H

#include "sema/program.h"

/* The answer is final only once the whole shader has been analysed. */
static inline bool has_derivatives(const Context *context, const Program *program)
{
    FOR_EACH(mode, &program->modes)
        if (mode->mode == SpvExecutionModeDerivativeGroupQuadsKHR ||
            mode->mode == SpvExecutionModeDerivativeGroupLinearKHR)
            return true;
    return context->stage == STAGE_FRAGMENT;
}

#endif
