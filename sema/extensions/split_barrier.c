/* GL_EXT_split_barrier: arriving is the releasing half of a barrier, and waiting the acquiring half. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"

static void refuse_ordering(Sema *sema, const Expression *call, uint32_t index, uint32_t ordering, const char *fault)
{
    const Expression *semantics = call->operands[index];
    if (semantics->constant->bits[0] & (ordering | SpvMemorySemanticsAcquireReleaseMask))
        report_error(sema->context, semantics->range, "the argument '%s' of '%s' %s", parameter_name(call, index),
                     builtin_name(call), fault);
}

void verify_only_releases(Sema *sema, Expression *call, const CheckRow *check)
{
    refuse_ordering(sema, call, check->parameter, SpvMemorySemanticsAcquireMask,
                    "cannot acquire: use gl_SemanticsRelease");
}

void verify_only_acquires(Sema *sema, Expression *call, const CheckRow *check)
{
    refuse_ordering(sema, call, check->parameter, SpvMemorySemanticsReleaseMask,
                    "cannot release: use gl_SemanticsAcquire");
}
