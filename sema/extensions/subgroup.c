/* GL_KHR_shader_subgroup. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"

/* The id of the invocation to broadcast from may be a variable only from SPIR-V 1.5 on. */
void verify_constant_before_spirv_1_5(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *argument = call->operands[check->parameter];
    if (argument->constness || sema->context->options.spirv_version >= 15)
        return;
    report_error(sema->context, argument->range,
                 "before SPIR-V 1.5, the argument '%s' of '%s' must be a constant expression",
                 parameter_name(call, check->parameter), builtin_name(call));
    report_note(sema->context, NO_RANGE, "%s, or use 'subgroupShuffle'", advise_spirv_version(sema->context, 15));
}
