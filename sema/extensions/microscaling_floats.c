/* GL_EXT_ocp_microscaling_types: the packing functions whose vectors are long ones. */
#include "sema/analyzer/rules.h"
#include "sema/extensions/long_vector.h"
#include "sema/program/builtin.h"

/* unpacked(value, length). The row's result is the scalar, which this completes. */
void verify_unpacked(Sema *sema, Expression *call, const CheckRow *check)
{
    call->type = counted_vector_type(sema, call->type->scalar, (uint32_t)check->numbers[0]);
}

/* packed(value, length, scalar) */
void verify_packed(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *value = call->operands[check->parameter];
    const Type *wanted = counted_vector_type(sema, (Scalar)check->numbers[1], (uint32_t)check->numbers[0]);
    if (value->type != wanted)
        report_error(sema->context, value->range, "'%s' takes '%s', not '%s'", builtin_name(call), TYPE_NAME(wanted),
                     TYPE_NAME(value->type));
}
