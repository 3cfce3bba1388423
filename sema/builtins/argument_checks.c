/* Checks on one argument of a built-in function. A row in sema/definitions names a check, and verify_NAME runs on each
 * call that resolves to that row. For example, textureGather has 'checks range(comp, 0, 3)', so verify_range is called
 * with the position of `comp` and those two numbers. The other *_checks.c files hold the more specialised checks. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"

/* A specialization constant is not checked, since its value is not known yet. */
void verify_power_of_two(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness != CONSTNESS_CONSTANT)
        return;
    int64_t value = constant_integer(argument->constant, 0);
    if (value < 1 || value & (value - 1))
        report_error(sema->context, argument->range, "the argument '%s' of '%s' must be a power of two, but is %lld",
                     parameter_name(call, check->parameter), builtin_name(call), (long long)value);
}

/* range(argument, least, most) */
void verify_range(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    for (uint32_t i = 0; argument->constness == CONSTNESS_CONSTANT && i < argument->type->rows; i++) {
        int64_t value = constant_integer(argument->constant, i);
        if (value < check->numbers[0] || value > check->numbers[1]) {
            report_error(sema->context, argument->range, "the argument '%s' of '%s' must be from %d to %d, but is %lld",
                         parameter_name(call, check->parameter), builtin_name(call), check->numbers[0],
                         check->numbers[1], (long long)value);
            return;
        }
    }
}

/* GL_EXT_ray_query: SPIR-V takes 'committed' as a plain constant. */
void verify_unspecialized(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness != CONSTNESS_CONSTANT)
        report_error(sema->context, argument->range, "the argument '%s' of '%s' cannot be a specialization constant",
                     parameter_name(call, check->parameter), builtin_name(call));
}
