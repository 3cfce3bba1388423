/* -finvert-y negates gl_Position.y wherever a vertex leaves the shader. */
#include "spvgen/ir/builder.h"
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

/* Negates y just before each EmitVertex, or each return of `main`, and restores it after an EmitVertex. The shader
 * never sees the negated value, so it may read gl_Position or write it in parts. */
static void invert_emitted_vertices(Module *module)
{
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

/* The access chain of a load or store of vertices[i].gl_Position, or of a component of it; else NULL. */
static const Instruction *position_access(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpLoad && instruction->opcode != SpvOpStore)
        return NULL;
    const Instruction *chain = definition(module, instruction->operands[0]);
    bool is_position = chain->opcode == SpvOpAccessChain && chain->operands[0] == module->position_block &&
                       chain->count > 2 && !constant_of(module, chain->operands[2])->bits[0];
    return is_position ? chain : NULL;
}

static Id multiply_by_signs(Builder *builder, const Instruction *chain, Id value)
{
    Module *module = builder->module;
    Constant *signs = new_constant(module->arena, vector_type(SCALAR_FLOAT, 4));
    for (uint32_t i = 0; i < 4; i++)
        signs->bits[i] = encode_float(SCALAR_FLOAT, i == 1 ? -1 : 1);
    Id type = type_of(module, value), factor = numeric_constant_id(module, signs);
    if (chain->count > 3)
        factor = EMIT(builder, SpvOpVectorExtractDynamic, type, factor, resolve(module, chain->operands[3]));
    return EMIT(builder, SpvOpFMul, type, value, factor);
}

/* A mesh shader has no instruction that emits a vertex, and GL_EXT_mesh_shader forbids reading an output back to negate
 * it at the end. So y is negated in each store. GL_NV_mesh_shader does allow loads, and these negate it again. */
static void invert_mesh_vertices(Module *module, Code *code)
{
    Builder builder = {.module = module, .code = code, .block = code->prologue.items[0]->id, .simplifies = true};
    Instructions input = code->body;
    code->body = (Instructions){0};
    FOR_EACH(entry, &input) {
        Instruction *access = *entry;
        const Instruction *chain = position_access(module, access);
        builder.site = access->site;
        if (chain && access->opcode == SpvOpLoad) {
            Id stored = append_instruction(&builder, SpvOpLoad, access->type, access->operands, access->count)->id;
            replace_instruction(access, multiply_by_signs(&builder, chain, stored));
            continue;
        }
        if (chain)
            access->operands[1] = multiply_by_signs(&builder, chain, resolve(module, access->operands[1]));
        PUSH(module->arena, &code->body, access);
    }
}

void invert_position(Module *module)
{
    if (module->position_block && module->context->stage != STAGE_MESH)
        invert_emitted_vertices(module);
    else if (module->position_block)
        FOR_EACH(code, &module->functions)
            invert_mesh_vertices(module, *code);
}
