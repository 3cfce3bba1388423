/* Rewrites that look through the instructions which built a composite. They make promoted vectors and structs cheap. */
#include "spvgen/ir/builder.h"

/* How far back a search goes, so that a long run of insertions stays linear. */
enum { LONGEST_SEARCH = 32 };

/* The operand of a construction that holds part `*index`, which becomes the index within it or UINT32_MAX for all of
 * it. */
static Id constructed_part(const Module *module, const Instruction *construction, uint32_t *index)
{
    bool is_vector = definition(module, construction->type)->opcode == SpvOpTypeVector;
    const uint32_t *operand = construction->operands + (is_vector ? 0 : *index);
    uint32_t size = 1;
    for (; is_vector && *index >= (size = source_type_of(module, *operand)->rows); operand++)
        *index -= size;
    if (size == 1)
        *index = UINT32_MAX;
    return *operand;
}

static bool is_construction(const Module *module, const Instruction *instruction)
{
    return (instruction->opcode == SpvOpCompositeConstruct || instruction->opcode == SpvOpConstantComposite ||
            instruction->opcode == SpvOpSpecConstantComposite) &&
           definition(module, instruction->type)->opcode != SpvOpTypeCooperativeMatrixKHR;
}

static Id extract_path(Builder *builder, Id type, Id composite, uint32_t first, const uint32_t *rest,
                       uint32_t rest_count)
{
    uint32_t *operands = arena_reserve(builder->module->arena, (rest_count + 2) * sizeof(uint32_t)), count = 0;
    operands[count++] = composite;
    if (first != UINT32_MAX)
        operands[count++] = first;
    for (uint32_t i = 0; i < rest_count; i++)
        operands[count++] = rest[i];
    return count == 1 ? composite : emit(builder, SpvOpCompositeExtract, type, operands, count);
}

static Id simplify_extract(Builder *builder, const Request *request)
{
    const Module *module = builder->module;
    const uint32_t *path = request->operands + 1;
    uint32_t length = request->count - 1, index = path[0];
    const Instruction *source = definition(module, request->operands[0]);
    int steps = 0;
    for (; source->opcode == SpvOpCompositeInsert; source = definition(module, source->operands[1])) {
        uint32_t inserted = source->count - 2, same = 0;
        while (same < inserted && same < length && source->operands[2 + same] == path[same])
            same++;
        if (same == inserted)
            return extract_path(builder, request->type, source->operands[0], UINT32_MAX, path + same, length - same);
        if (same == length || ++steps > LONGEST_SEARCH)
            return 0;
    }
    if (is_construction(module, source) &&
        (index < source->count || definition(module, source->type)->opcode == SpvOpTypeVector)) {
        Id part = constructed_part(module, source, &index);
        return extract_path(builder, request->type, part, index, path + 1, length - 1);
    }
    if (source->opcode == SpvOpVectorShuffle) {
        uint32_t first_size = source_type_of(module, source->operands[0])->rows, chosen = source->operands[2 + index];
        const Instruction *vector = definition(module, source->operands[chosen >= first_size]);
        if (vector->opcode != SpvOpVectorShuffle && vector->opcode != SpvOpCompositeInsert)
            return emit_extract(builder, vector->id, chosen < first_size ? chosen : chosen - first_size);
    }
    return 0;
}

static Id simplify_shuffle(Builder *builder, const Request *request)
{
    const Module *module = builder->module;
    uint32_t size = request->count - 2, first_size = source_type_of(module, request->operands[0])->rows;
    bool is_identity = type_of(module, request->operands[0]) == request->type;
    for (uint32_t i = 0; i < size; i++)
        is_identity &= request->operands[2 + i] == i;
    if (is_identity)
        return request->operands[0];
    if (!constant_of(module, request->operands[0]) || !constant_of(module, request->operands[1]))
        return 0;
    Id components[4];
    for (uint32_t i = 0; i < size; i++) {
        uint32_t chosen = request->operands[2 + i];
        components[i] = emit_extract(builder, request->operands[chosen >= first_size],
                                     chosen < first_size ? chosen : chosen - first_size);
    }
    return emit(builder, SpvOpCompositeConstruct, request->type, components, size);
}

Id simplify(Builder *builder, const Request *request)
{
    if (request->opcode == SpvOpCompositeExtract)
        return simplify_extract(builder, request);
    if (request->opcode == SpvOpVectorShuffle)
        return simplify_shuffle(builder, request);
    const Constant *condition =
        request->opcode == SpvOpSelect ? constant_of(builder->module, request->operands[0]) : NULL;
    return condition && condition->type->kind == TYPE_SCALAR ? request->operands[condition->bits[0] ? 1 : 2] : 0;
}
