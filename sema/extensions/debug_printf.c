/* GL_EXT_debug_printf. */
#include "sema/analyzer/rules.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"

/* GL_EXT_debug_printf: the arguments after the format are passed as they are. */
void verify_printable(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        const Expression *argument = call->operands[i];
        if (argument->type != STRING_TYPE && check_readable(sema, argument))
            check_copyable(sema, argument->type, argument->range, "print");
    }
}
