/* Functions and calls of them. An 'in' parameter is passed as a value, an 'out' or 'inout' one as a
 * pointer to a temporary that the caller copies back, and an opaque or 'spirv_by_reference' one as a pointer to the
 * argument itself. An array of specialized size is passed as a pointer too, to a copy if the callee could tell. */
#ifndef SPVGEN_LOWER_FUNCTION_H
#define SPVGEN_LOWER_FUNCTION_H

#include "spvgen/lower/emitter.h"

static inline bool is_passed_by_reference(const Variable *parameter)
{
    return parameter->type->contains & CONTAINS_OPAQUE || HAS_QUALIFIER(&parameter->qualifiers, spirv_by_reference);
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
