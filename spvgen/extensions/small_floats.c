/* The floats of 8 bits: GL_EXT_float_e5m2 and GL_EXT_float_e4m3. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/type.h"

/* The decoration changes the result, so the conversion must not be folded or shared with a plain one. */
Id emit_saturated_conversion(Emitter *emitter, const BuiltinStep *step)
{
    const Type *from = source_type_of(emitter->module, step->operands[0]), *to = step->type;
    Id result = emit_with_effect(emitter->builder, EFFECT_OBSERVES, conversion_opcode(from->scalar, to->scalar),
                                 type_id(emitter, to), step->operands, 1);
    decorate(emitter->module, result, OPERANDS(SpvDecorationSaturatedToLargestFloat8NormalConversionEXT));
    if (to->lowering)
        type_lowering(to)->note_conversion(emitter, result, from, to);
    return result;
}
