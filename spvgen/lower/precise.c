/* 'precise' (GLSL 4.60, 4.9) is a backward walk from the values that were stored in precise variables. It follows
 * operands, and from a load it follows every store to the same variable in this function. */
#include "spvgen/lower/emitter.h"

typedef struct StoredValue {
    const struct StoredValue *next;
    Id value;
} StoredValue;

static Map collect_stores(Emitter *emitter)
{
    Map stores = {0};
    FOR_EACH(entry, &emitter->builder->code->body) {
        if ((*entry)->opcode != SpvOpStore)
            continue;
        MapKey key = {root_pointer(emitter->module, (*entry)->operands[0]), 0};
        StoredValue stored = {map_find(&stores, key), (*entry)->operands[1]};
        map_store(emitter->arena, &stores, key, arena_copy(emitter->arena, &stored, sizeof stored));
    }
    return stores;
}

static bool can_contract(const Module *module, const Instruction *instruction)
{
    const Type *type = source_type_of(module, instruction->id);
    return instruction->opcode >= SpvOpFNegate && instruction->opcode <= SpvOpDot && type && is_float(type->scalar);
}

void mark_precise(Emitter *emitter)
{
    Module *module = emitter->module;
    Words *pending = &emitter->precise_values;
    Map stores = pending->count ? collect_stores(emitter) : (Map){0}, seen = {0};
    while (pending->count) {
        Instruction *instruction = definition(module, resolve(module, pending->items[--pending->count]));
        MapKey key = {instruction->id, 0};
        if (instruction->flags & FLAG_CONSTANT || map_find(&seen, key))
            continue;
        map_store(emitter->arena, &seen, key, instruction);
        for (const StoredValue *stored = map_find(&stores, key); stored; stored = stored->next)
            PUSH(emitter->arena, pending, stored->value);
        bool is_fused = instruction->opcode == SpvOpExtInst && instruction->operands[0] == module->standard_set &&
                        instruction->operands[1] == GLSLstd450Fma;
        if (is_fused || can_contract(module, instruction))
            instruction->flags |= FLAG_PRECISE;
        for (uint32_t i = 0; i < instruction->count; i++)
            if (!is_literal_operand(instruction->literals, i))
                PUSH(emitter->arena, pending, instruction->operands[i]);
    }
}
