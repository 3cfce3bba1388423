/* The general checks that a built-in's row may ask for on one argument. */
#include "sema/builtins/builtin.h"
#include "sema/expressions/expression.h"

static const char *parameter_name(const Expression *call, const CheckRow *check)
{
    return definition_text + builtin_parameter(call, check->parameter)->name;
}

/* A specialization constant is passed over: its value is not known yet. */
void verify_power_of_two(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness != CONSTNESS_CONSTANT)
        return;
    int64_t value = constant_integer(argument->constant, 0);
    if (value < 1 || value & (value - 1))
        report_error(sema->context, argument->range, "the argument '%s' of '%s' must be a power of two, but is %lld",
                     parameter_name(call, check), builtin_name(call), (long long)value);
}

/* range(argument, least, most) */
void verify_range(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    for (uint32_t i = 0; argument->constness == CONSTNESS_CONSTANT && i < argument->type->rows; i++) {
        int64_t value = constant_integer(argument->constant, i);
        if (value < check->numbers[0] || value > check->numbers[1]) {
            report_error(sema->context, argument->range, "the argument '%s' of '%s' must be from %d to %d, but is %lld",
                         parameter_name(call, check), builtin_name(call), check->numbers[0], check->numbers[1],
                         (long long)value);
            return;
        }
    }
}

/* GL_KHR_shader_subgroup: the invocation to broadcast from. */
void verify_constant_before_spirv_1_5(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness || sema->context->options.spirv_version >= 15)
        return;
    report_error(sema->context, argument->range,
                 "before SPIR-V 1.5, the argument '%s' of '%s' must be a constant expression",
                 parameter_name(call, check), builtin_name(call));
    report_note(sema->context, NO_RANGE, "compile with --target-env=vulkan1.2, or use 'subgroupShuffle'");
}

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
