/* Functions and calls. As with glslang, a 'const' parameter is passed as a value, and any other as a pointer to a
 * temporary, which the caller fills for 'in' and copies back for 'out':
 *
 *     y = f(x)        OpStore %param %x_value
 *                     %result = OpFunctionCall %float %f %param
 *
 * An opaque parameter, or one whose qualifier has the trait 'by_reference', points to the argument itself. So does an
 * array of specialized size, unless the lack of a copy could change what the program does. */
#ifndef SPVGEN_LOWER_FUNCTION_H
#define SPVGEN_LOWER_FUNCTION_H

#include "spvgen/lower/emitter.h"

static inline bool is_passed_by_reference(const Variable *parameter)
{
    return parameter->type->contains & CONTAINS_OPAQUE || parameter->qualifiers.words & QUALIFIERS_by_reference;
}

/* GLSL cannot assign an array whose size is specialized, so spirv-cross must never see one as a value. */
static inline bool is_passed_by_pointer(const Variable *parameter)
{
    return is_passed_by_reference(parameter) || parameter->type->contains & CONTAINS_SPECIALIZED_SIZE;
}

static inline bool is_copied_out(const Variable *parameter)
{
    return parameter->qualifiers.storage != QUALIFIER_in && !is_passed_by_pointer(parameter);
}

Id function_id(Emitter *emitter, const Function *function, const Id *arguments);
ExpressionLowerer lower_call;
void lower_called_functions(Emitter *emitter);

#endif
