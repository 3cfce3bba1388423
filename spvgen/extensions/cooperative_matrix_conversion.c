/* GL_QCOM_cooperative_matrix_conversion. The grammar takes these two for plain composite instructions, but a subgroup
 * runs them together, so neither may be moved or shared. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/type.h"

Id emit_gather_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return emit_with_effect(emitter->builder, EFFECT_CONVERGENT, SpvOpCompositeConstructCoopMatQCOM,
                            type_id(emitter, step->type), step->operands, 1);
}

Id emit_scatter_matrix(Emitter *emitter, const BuiltinStep *step)
{
    return emit_with_effect(emitter->builder, EFFECT_CONVERGENT, SpvOpCompositeExtractCoopMatQCOM,
                            type_id(emitter, step->type), step->operands, 1);
}
