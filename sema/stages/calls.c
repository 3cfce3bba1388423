/* Checks on calls of the built-in functions that belong to one stage. */
#include "sema/builtins/builtin.h"
#include "sema/expressions/expression.h"

/* Whether every invocation that runs main() reaches this call exactly once. */
static bool check_unconditional(Sema *sema, const Expression *call, const char *rule)
{
    const char *fault = !sema->function || strcmp(sema->function->name->text, "main") != 0 ? "outside 'main'"
                        : sema->loop_depth || sema->switch_depth || sema->branch_depth     ? "inside control flow"
                        : sema->has_returned                                               ? "after a 'return'"
                                                                                           : NULL;
    if (fault) {
        report_error(sema->context, call->range, "'%s' cannot be called %s%s", builtin_name(call), fault, rule);
        report_note(sema->context, NO_RANGE, "call it directly in 'main', before any 'return'");
    }
    return !fault;
}

/* GLSL 4.60, 8.16. */
void verify_barrier_placement(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    if (sema->context->stage == STAGE_TESS_CONTROL)
        check_unconditional(sema, call, " in a tessellation control shader");
}
