/* GL_EXT_shader_invocation_reorder. */
#include "spvgen/lower/builtin.h"

/* The hit kind is an operand that the instruction gained later than the grammar which the rows are checked against. */
Id emit_hit_from_query(Emitter *emitter, const BuiltinStep *step)
{
    return emit(emitter->builder, SpvOpHitObjectRecordFromQueryEXT, 0, step->operands, step->operand_count);
}
