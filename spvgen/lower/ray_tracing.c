/* The parts of ray tracing's built-ins that their rows cannot say. */
#include "spvgen/lower/builtin.h"

/* Sema has put the payload or callable data in place of the location that the last argument gave. */
Id emit_located_variable(Emitter *emitter, const BuiltinStep *step)
{
    return global_id(emitter, step->call->operands[step->call->operand_count - 1]->variable);
}

/* The instruction yields an array, which a row has no way to spell. */
Id emit_vertex_positions(Emitter *emitter, const BuiltinStep *step)
{
    const Place *positions = &step->places[step->call->operand_count - 1];
    store_place(emitter, positions,
                emit(emitter->builder, SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR,
                     type_id(emitter, positions->type), step->operands, step->operand_count));
    return 0;
}
