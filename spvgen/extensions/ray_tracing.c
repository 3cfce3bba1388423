/* GL_EXT_ray_tracing. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/global.h"

/* Sema has put the payload or callable data in place of the location that the last argument gave. */
Id emit_located_variable(Emitter *emitter, const BuiltinStep *step)
{
    return global_id(emitter, step->call->operands[step->call->operand_count - 1]->variable);
}
