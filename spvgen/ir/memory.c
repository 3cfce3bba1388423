#include "spvgen/ir/memory.h"

#include "spvgen/ir/structure.h"

/* When a set of pointers that may alias was last read and written. Each unaliased variable has a set of its own, and
 * all other memory is one set. */
typedef struct {
    uint32_t read, written;
} AliasSet;

/* What one pointer is known to hold. */
typedef struct {
    Id value, block;
    uint32_t time, region;
    Instruction *store; /* the store that wrote the value; NULL if it was loaded */
} KnownValue;

enum { KEY_ALIAS_SET, KEY_KNOWN_VALUE };

static void *find_or_add(Builder *builder, MapKey key, size_t size)
{
    Arena *arena = builder->module->arena;
    void *entry = map_find(&builder->memory, key);
    if (!entry)
        map_store(arena, &builder->memory, key, entry = arena_allocate(arena, size));
    return entry;
}

static AliasSet *alias_set_of(Builder *builder, Id pointer)
{
    const Module *module = builder->module;
    Id root = is_unaliased_memory(module, pointer) ? root_pointer(module, pointer) : 0;
    return find_or_add(builder, (MapKey){root, KEY_ALIAS_SET}, sizeof(AliasSet));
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
        alias_set_of(builder, instruction->operands[0])->written = ++builder->time;
    else if (instruction->effect == EFFECT_ACTS && !is_control)
        forget_memory(builder); /* a loop, a call, a barrier, an atomic or something unknown */
    else if (opcode == SpvOpLoad)
        alias_set_of(builder, instruction->operands[0])->read = ++builder->time;
}

Id recall_memory(Builder *builder, Id pointer)
{
    const KnownValue *known = map_find(&builder->memory, (MapKey){pointer, KEY_KNOWN_VALUE});
    bool holds = known && known->time > builder->last_fence && builder->module->open_regions.items[known->region] &&
                 known->time >= alias_set_of(builder, pointer)->written;
    return holds ? resolve(builder->module, known->value) : 0;
}

/* A store also cancels the previous store through the same pointer, if that is in the same block and nothing
 * can have read it since. */
static void remember(Builder *builder, Id pointer, Id value, Instruction *store)
{
    KnownValue *known = find_or_add(builder, (MapKey){pointer, KEY_KNOWN_VALUE}, sizeof(KnownValue));
    if (store && known->store && known->block == builder->block && known->time > builder->last_fence &&
        known->time > builder->last_mark && is_private_memory(builder->module, pointer) &&
        known->time > alias_set_of(builder, pointer)->read)
        known->store->effect = EFFECT_PURE; /* nothing refers to a store, so the sweep drops it */
    *known = (KnownValue){value, builder->block, builder->time, builder->region, store};
}

void remember_load(Builder *builder, Id pointer, Id value)
{
    Instruction *load = definition(builder->module, value);
    if (!builder->block || load->effect != EFFECT_OBSERVES)
        return;
    load->flags |= FLAG_PLAIN_LOAD;
    remember(builder, pointer, value, NULL);
}

void remember_store(Builder *builder, Id pointer, Id value)
{
    if (builder->block && LAST(&builder->code->body)->opcode == SpvOpStore)
        remember(builder, pointer, value, LAST(&builder->code->body));
}
