#include "spvgen/lower/stage.h"

#include "spvgen/lower/builtin.h"

/* SPIR-V limits a count only if it is a constant. A variable may exceed the limit on a path that never runs, so its
 * value must not become one. Neither must a phi, which is replaced if its operands turn out to agree. */
static Id unpropagated_argument(Emitter *emitter, const BuiltinStep *step, uint32_t index)
{
    const Instruction *value = definition(emitter->module, step->arguments[index]);
    if (step->call->operands[index]->constness || !(value->flags & FLAG_CONSTANT || value->opcode == SpvOpPhi))
        return value->id;
    return append_instruction(emitter->builder, SpvOpCopyObject, value->type, OPERANDS(value->id))->id;
}

Id emit_mesh_outputs(Emitter *emitter, const BuiltinStep *step)
{
    Id vertices = unpropagated_argument(emitter, step, 0);
    Id primitives = unpropagated_argument(emitter, step, 1);
    return EMIT(emitter->builder, SpvOpSetMeshOutputsEXT, 0, vertices, primitives);
}

/* It ends the invocation, and hands on the shader's payload if there is one. */
Id emit_mesh_tasks(Emitter *emitter, const BuiltinStep *step)
{
    Id operands[4] = {step->operands[0], step->operands[1], step->operands[2]};
    FOR_EACH(variable, &emitter->program->globals)
        if ((*variable)->storage_class == SpvStorageClassTaskPayloadWorkgroupEXT)
            operands[3] = global_id(emitter, *variable);
    terminate(emitter->builder, SpvOpEmitMeshTasksEXT, operands, operands[3] ? 4 : 3);
    return 0;
}

/* The operands of an access chain to gl_Position.y. Returns false if the shader never touches it. */
static bool find_position_y(Emitter *emitter, Id chain[3])
{
    FOR_EACH(entry, &emitter->program->globals) {
        const Variable *variable = *entry;
        if (!variable->builtin || variable->storage_class != SpvStorageClassOutput ||
            variable->type->kind != TYPE_STRUCT)
            continue;
        const Member *first = variable->type->structure->members.items;
        if (!first->is_used || !first->builtin || first->builtin->builtin != SpvBuiltInPosition)
            continue;
        chain[0] = global_id(emitter, variable);
        chain[1] = uint_id(emitter->module, 0);
        chain[2] = uint_id(emitter->module, 1);
        return true;
    }
    return false;
}

static void append_negation(Emitter *emitter, Instructions *body, const Id chain[3])
{
    Module *module = emitter->module;
    Id type = type_id(emitter, SCALAR_TYPE(FLOAT)), pointer_type = pointer_type_id(module, SpvStorageClassOutput, type);
    Id pointer = add_instruction(module, body, SpvOpAccessChain, pointer_type, chain, 3)->id;
    Id value = add_instruction(module, body, SpvOpLoad, type, OPERANDS(pointer))->id;
    Id negated = add_instruction(module, body, SpvOpFNegate, type, OPERANDS(value))->id;
    add_instruction(module, body, SpvOpStore, 0, OPERANDS(pointer, negated));
}

/* The shader never sees the negated value, so it may read gl_Position or write it in parts. */
void invert_position(Emitter *emitter)
{
    Module *module = emitter->module;
    Id chain[3];
    if (!find_position_y(emitter, chain))
        return;
    FOR_EACH(code, &module->functions) {
        bool returns_vertex =
            emitter->context->stage != STAGE_GEOMETRY && (*code)->prologue.items[0]->id == module->entry_point;
        Instructions body = {0};
        FOR_EACH(instruction, &(*code)->body) {
            SpvOp opcode = (*instruction)->opcode;
            bool emits = opcode == SpvOpEmitVertex || opcode == SpvOpEmitStreamVertex;
            if (emits || (returns_vertex && opcode == SpvOpReturn))
                append_negation(emitter, &body, chain);
            PUSH(emitter->arena, &body, *instruction);
            if (emits)
                append_negation(emitter, &body, chain);
        }
        (*code)->body = body;
    }
}

void zero_derivatives(Emitter *emitter)
{
    Module *module = emitter->module;
    FOR_EACH(code, &module->functions)
        FOR_EACH(instruction, &(*code)->body)
            if ((*instruction)->opcode >= SpvOpDPdx && (*instruction)->opcode <= SpvOpFwidthCoarse) {
                const Constant *zero = uniform_constant(emitter->arena, source_type_of(module, (*instruction)->id), 0);
                replace_instruction(*instruction, numeric_constant_id(module, zero));
            }
}
