/* -finvert-y negates gl_Position.y wherever a vertex leaves the shader. */
#include "spvgen/transform/transform.h"

static void append_negation(Module *module, Instructions *body, const Id chain[3])
{
    Id type = numeric_type_id(module, SCALAR_TYPE(FLOAT)),
       pointer_type = pointer_type_id(module, SpvStorageClassOutput, type);
    Id pointer = add_instruction(module, body, SpvOpAccessChain, pointer_type, chain, 3)->id;
    Id value = add_instruction(module, body, SpvOpLoad, type, OPERANDS(pointer))->id;
    Id negated = add_instruction(module, body, SpvOpFNegate, type, OPERANDS(value))->id;
    add_instruction(module, body, SpvOpStore, 0, OPERANDS(pointer, negated));
}

/* The shader never sees the negated value, so it may read gl_Position or write it in parts. */
void invert_position(Module *module)
{
    if (!module->position_block)
        return;
    Id member = uint_id(module, 0), chain[3] = {module->position_block, member, uint_id(module, 1)};
    FOR_EACH(code, &module->functions) {
        bool returns_vertex =
            module->context->stage != STAGE_GEOMETRY && (*code)->prologue.items[0]->id == module->entry_point;
        Instructions body = {0};
        FOR_EACH(instruction, &(*code)->body) {
            SpvOp opcode = (*instruction)->opcode;
            bool emits = opcode == SpvOpEmitVertex || opcode == SpvOpEmitStreamVertex;
            if (emits || (returns_vertex && opcode == SpvOpReturn))
                append_negation(module, &body, chain);
            PUSH(module->arena, &body, *instruction);
            if (emits)
                append_negation(module, &body, chain);
        }
        (*code)->body = body;
    }
}
