/* What a texture function asks of its arguments beyond their types (GLSL 4.60, 8.9). */
#include "sema/analyzer/limit.h"
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"

void verify_bias(Sema *sema, Expression *call, const CheckRow *check)
{
    if (!require_available(sema->context, FEATURE_derivatives, call->operands[check->parameter]->range,
                           "'%s' with a bias", builtin_name(call)))
        report_note(sema->context, NO_RANGE, "no level of detail is computed here, so give one with 'textureLod'");
}

void verify_texel_offset(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *offset = call->operands[check->parameter];
    if (offset->constness)
        verify_range(sema, call,
                     &(CheckRow){.parameter = check->parameter,
                                 .numbers = {resource_limit(sema->context, "gl_MinProgramTexelOffset", 0),
                                             resource_limit(sema->context, "gl_MaxProgramTexelOffset", 0)}});
    else
        require_available(sema->context, FEATURE_variable_texel_offsets, offset->range,
                          "'%s' with an offset that is not a constant expression", builtin_name(call));
}

/* The offset's range is not checked, because it depends on the device. */
void verify_gather_offset(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *offset = call->operands[check->parameter];
    if (!offset->constness)
        require_available(sema->context, FEATURE_gpu_shader5, offset->range,
                          "'%s' with an offset that is not a constant expression", builtin_name(call));
}

void verify_gather_offsets(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *offsets = call->operands[check->parameter];
    if (!offsets->constness && !has_feature(sema, FEATURE_variable_gather_offsets, offsets->range))
        report_error(sema->context, offsets->range, "the argument 'offsets' of '%s' must be a constant expression",
                     builtin_name(call));
}
