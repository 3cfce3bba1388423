/* The ray tracing extensions. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/global.h"

/* Sema has put the payload, callable data or attribute in place of the one constant argument, its location. */
Id emit_located_variable(Emitter *emitter, const BuiltinStep *step)
{
    uint32_t index = 0;
    while (!(builtin_parameter(step->call, index)->modifiers & PARAMETER_CONSTANT))
        index++;
    return global_id(emitter, step->call->operands[index]->variable);
}
