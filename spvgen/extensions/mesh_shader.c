/* GL_EXT_mesh_shader. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/global.h"

static bool is_within_mode(const Emitter *emitter, const Constant *count, SpvExecutionMode limit)
{
    FOR_EACH(mode, &emitter->program->modes)
        if (mode->mode == limit)
            return count && !mode->takes_ids && count->bits[0] <= mode->operands[0]->constant->bits[0];
    return false;
}

/* SPIR-V limits a count only if it is a constant. A variable may exceed the limit on a path that never runs, so such a
 * value must not become one. Neither must a phi, which is replaced if its operands turn out to agree. */
static Id unpropagated_argument(Emitter *emitter, const BuiltinStep *step, uint32_t index, SpvExecutionMode limit)
{
    const Instruction *value = definition(emitter->module, step->arguments[index]);
    if (step->call->operands[index]->constness || !(value->flags & FLAG_CONSTANT || value->opcode == SpvOpPhi) ||
        is_within_mode(emitter, constant_of(emitter->module, value->id), limit))
        return value->id;
    return append_instruction(emitter->builder, SpvOpCopyObject, value->type, OPERANDS(value->id))->id;
}

Id emit_mesh_outputs(Emitter *emitter, const BuiltinStep *step)
{
    Id vertices = unpropagated_argument(emitter, step, 0, SpvExecutionModeOutputVertices);
    Id primitives = unpropagated_argument(emitter, step, 1, SpvExecutionModeOutputPrimitivesEXT);
    return EMIT(emitter->builder, SpvOpSetMeshOutputsEXT, 0, vertices, primitives);
}

/* OpEmitMeshTasksEXT takes the shader's task payload, if it has one, as a last operand. */
Id emit_mesh_tasks(Emitter *emitter, const BuiltinStep *step)
{
    Id operands[4] = {step->operands[0], step->operands[1], step->operands[2]};
    FOR_EACH(variable, &emitter->program->globals)
        if ((*variable)->storage_class == SpvStorageClassTaskPayloadWorkgroupEXT)
            operands[3] = global_id(emitter, *variable);
    return emit(emitter->builder, SpvOpEmitMeshTasksEXT, 0, operands, operands[3] ? 4 : 3);
}
