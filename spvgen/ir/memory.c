#include "spvgen/ir/memory.h"

#include "spvgen/ir/structure.h"

/* When a variable, or all shared memory, was last used. */
typedef struct {
    uint32_t read, written;
} Area;

/* What one pointer is known to hold. */
typedef struct {
    Id value, block;
    uint32_t time, region;
    Instruction *store; /* that put it there, or NULL */
} Cell;

enum { KEY_AREA, KEY_CELL };

static void *find_or_add(Builder *builder, MapKey key, size_t size)
{
    Arena *arena = builder->module->arena;
    void *entry = map_find(&builder->memory, key);
    if (!entry)
        map_store(arena, &builder->memory, key, entry = arena_allocate(arena, size));
    return entry;
}

static Area *area_of(Builder *builder, Id pointer)
{
    const Module *module = builder->module;
    Id root = is_unaliased_memory(module, pointer) ? root_pointer(module, pointer) : 0;
    return find_or_add(builder, (MapKey){root, KEY_AREA}, sizeof(Area));
}

void forget_memory(Builder *builder)
{
    builder->last_fence = ++builder->time;
}

void note_effect(Builder *builder, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    bool is_control = opcode == SpvOpSelectionMerge || opcode == SpvOpLabel || is_branch(opcode) ||
                      opcode == SpvOpKill || opcode == SpvOpReturn || opcode == SpvOpReturnValue ||
                      opcode == SpvOpUnreachable;
    if (opcode == SpvOpStore)
        area_of(builder, instruction->operands[0])->written = ++builder->time;
    else if (instruction->effect == EFFECT_ACTS && !is_control)
        forget_memory(builder); /* a loop, a call, a barrier, an atomic or something unknown */
    else if (opcode == SpvOpLoad)
        area_of(builder, instruction->operands[0])->read = ++builder->time;
}

Id recall_memory(Builder *builder, Id pointer)
{
    const Cell *cell = map_find(&builder->memory, (MapKey){pointer, KEY_CELL});
    bool holds = cell && cell->time > builder->last_fence && builder->module->open_regions.items[cell->region] &&
                 cell->time >= area_of(builder, pointer)->written;
    return holds ? resolve(builder->module, cell->value) : 0;
}

static void remember(Builder *builder, Id pointer, Id value, Instruction *store)
{
    Cell *cell = find_or_add(builder, (MapKey){pointer, KEY_CELL}, sizeof(Cell));
    if (store && cell->store && cell->block == builder->block && cell->time > builder->last_fence &&
        cell->time > builder->last_mark && is_private_memory(builder->module, pointer) &&
        cell->time > area_of(builder, pointer)->read)
        cell->store->effect = EFFECT_PURE; /* nothing refers to a store, so the sweep drops it */
    *cell = (Cell){value, builder->block, builder->time, builder->region, store};
}

void remember_load(Builder *builder, Id pointer, Id value)
{
    Instruction *load = definition(builder->module, value);
    if (!builder->block || load->effect != EFFECT_OBSERVES)
        return;
    load->flags |= FLAG_UNWATCHED;
    remember(builder, pointer, value, NULL);
}

void remember_store(Builder *builder, Id pointer, Id value)
{
    if (builder->block && LAST(&builder->code->body)->opcode == SpvOpStore)
        remember(builder, pointer, value, LAST(&builder->code->body));
}
