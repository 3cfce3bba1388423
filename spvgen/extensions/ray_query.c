/* GL_EXT_ray_query. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/type.h"

/* The instruction yields an array, which a row has no way to spell. */
Id emit_vertex_positions(Emitter *emitter, const BuiltinStep *step)
{
    const Place *positions = &step->places[step->call->operand_count - 1];
    store_place(emitter, positions,
                emit(emitter->builder, SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR,
                     type_id(emitter, positions->type), step->operands, step->operand_count));
    return 0;
}
