/* GL_NV_compute_shader_derivatives, 4.4.1.4: without a derivative group, every derivative is zero. */
#include "spvgen/transform/transform.h"

void zero_derivatives(Module *module)
{
    FOR_EACH(code, &module->functions)
        FOR_EACH(instruction, &(*code)->body)
            if (opcode_row((*instruction)->opcode)->class == CLASS_DERIVATIVE) {
                const Constant *zero = uniform_constant(module->arena, source_type_of(module, (*instruction)->id), 0);
                replace_instruction(*instruction, numeric_constant_id(module, zero));
            }
}
