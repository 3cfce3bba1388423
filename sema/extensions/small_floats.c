/* The floats of 8 bits: GL_EXT_float_e5m2 and GL_EXT_float_e4m3. */
#include "sema/analyzer/rules.h"
#include "sema/expressions/constructor.h"
#include "sema/program/builtin.h"

/* GL_EXT_float_e5m2 and GL_EXT_float_e4m3, chapter 8. */
void verify_saturated_conversion(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Expression *result = call->operands[0], *value = call->operands[1];
    const Type *to = result->type, *from = value->type;
    const uint32_t float8 = 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3;
    if (!(to->contains & float8))
        report_error(sema->context, result->range, "'%s' makes 'floate5m2_t' or 'floate4m3_t' components, not '%s'",
                     builtin_name(call), TYPE_NAME(to));
    else if (from->contains & float8)
        report_error(sema->context, value->range, "'%s' cannot narrow '%s': convert it to a wider float first",
                     builtin_name(call), TYPE_NAME(from));
    else if (!have_same_shape(from, to) && !(is_any_cooperative_matrix(from) && is_any_cooperative_matrix(to)))
        report_error(sema->context, value->range, "'%s' cannot convert '%s' to '%s', which has another shape",
                     builtin_name(call), TYPE_NAME(from), TYPE_NAME(to));
    else
        check_explicit_conversion(sema, from, to, value->range);
}
