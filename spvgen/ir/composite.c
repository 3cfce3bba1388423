/* Rewrites that look through the instructions which built a matrix, array or struct, so that one held as an SSA value
 * is seldom built at all:
 *
 *     extract(construct(a, b), 1)        is b
 *     extract(insert(x, s, 0), 1)        is extract(s, 1)
 *     insert(x, construct(a, b), 0)      is construct(x, b)
 */
#include "spvgen/ir/simplify.h"

/* simplify_insert copies all the operands of a construction for each insertion, so it leaves larger ones alone. */
enum { MOST_RECONSTRUCTED_PARTS = 16 };

/* A new array that holds `prefix` and then `path`. */
static uint32_t *join_operands(Builder *builder, const uint32_t *prefix, uint32_t prefix_count, const uint32_t *path,
                               uint32_t length)
{
    uint32_t *operands = arena_reserve(builder->module->arena, (prefix_count + length) * sizeof(uint32_t));
    copy_bytes(operands, prefix, prefix_count * sizeof(uint32_t));
    copy_bytes(operands + prefix_count, path, length * sizeof(uint32_t));
    return operands;
}

static Id extract_path(Builder *builder, Id type, Id composite, const uint32_t *path, uint32_t length)
{
    return length ? emit(builder, SpvOpCompositeExtract, type, join_operands(builder, &composite, 1, path, length),
                         1 + length)
                  : composite;
}

Id simplify_extract(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    const uint32_t *path = request->operands + 1;
    uint32_t length = request->count - 1;
    const Instruction *source = definition(module, request->operands[0]);
    for (int steps = 0; source->opcode == SpvOpCompositeInsert && steps < LONGEST_SEARCH; steps++) {
        uint32_t inserted = source->count - 2, same = 0;
        while (same < inserted && same < length && source->operands[2 + same] == path[same])
            same++;
        if (same == inserted)
            return extract_path(builder, request->type, source->operands[0], path + same, length - same);
        if (same == length)
            break;
        source = definition(module, source->operands[1]);
    }
    if (source->opcode == SpvOpUndef)
        return undefined_id(module, request->type);
    if (is_construction(module, source) && path[0] < source->count)
        return extract_path(builder, request->type, source->operands[path[0]], path + 1, length - 1);
    if (source->id == request->operands[0])
        return 0;
    return emit_simplified(builder, &(Request){SpvOpCompositeExtract, request->type,
                                               join_operands(builder, &source->id, 1, path, length), request->count});
}

static uint32_t fixed_part_count(const Module *module, Id type_id)
{
    const Type *type = definition(module, type_id)->source_type;
    bool is_fixed = type && (type->kind == TYPE_MATRIX || type->kind == TYPE_STRUCT ||
                             (type->kind == TYPE_ARRAY && !type->specialized_length));
    return is_fixed ? part_count(type) : 0;
}

/* An insertion into a construction is another construction, so a run of them leaves only the last alive. */
Id simplify_insert(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    const Instruction *source = definition(module, request->operands[1]);
    uint32_t count = fixed_part_count(module, request->type), index = request->operands[2];
    if (index >= count || count > MOST_RECONSTRUCTED_PARTS ||
        !(source->opcode == SpvOpUndef || is_construction(module, source)))
        return 0;
    Id parts[MOST_RECONSTRUCTED_PARTS], value = request->operands[0];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = emit_extract(builder, source->id, i);
    if (request->count > 3)
        value = emit(builder, SpvOpCompositeInsert, type_of(module, parts[index]),
                     join_operands(builder, OPERANDS(value, parts[index]), request->operands + 3, request->count - 3),
                     request->count - 1);
    parts[index] = value;
    return emit(builder, SpvOpCompositeConstruct, request->type, parts, count);
}

/* A composite that is taken apart and put together again is itself. */
Id simplify_construct(Builder *builder, const Request *request)
{
    const Module *module = builder->module;
    Id whole = 0;
    if (request->count != fixed_part_count(module, request->type))
        return 0;
    for (uint32_t i = 0; i < request->count; i++) {
        const Instruction *part = definition(module, request->operands[i]);
        if (part->opcode != SpvOpCompositeExtract || part->count != 2 || part->operands[1] != i ||
            (whole && part->operands[0] != whole))
            return 0;
        whole = part->operands[0];
    }
    return type_of(module, whole) == request->type ? whole : 0;
}
