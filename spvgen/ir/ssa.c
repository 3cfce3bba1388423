#include "spvgen/ir/ssa.h"

static Arena *arena_of(const Ssa *ssa)
{
    return ssa->builder->module->arena;
}

SlotIndex new_slot(Ssa *ssa, Id type)
{
    PUSH(arena_of(ssa), &ssa->slots, (Slot){.type = type, .relaxed = ssa->builder->relaxed});
    return ssa->slots.count - 1;
}

Id read_slot(Ssa *ssa, SlotIndex slot)
{
    Module *module = ssa->builder->module;
    Slot *entry = &ssa->slots.items[slot];
    return entry->value ? resolve(module, entry->value) : undefined_id(module, entry->type);
}

void write_slot(Ssa *ssa, SlotIndex slot, Id value)
{
    Slot *entry = &ssa->slots.items[slot];
    if (slot < ssa->innermost.slot_count && entry->logged <= ssa->innermost.trail_length) {
        PUSH(arena_of(ssa), &ssa->trail, (Change){slot, entry->value, entry->logged});
        entry->logged = ssa->trail.count;
    }
    entry->value = value;
    if (entry->label)
        ssa->report_write(ssa->builder, entry->label, value);
}

static void roll_back(Ssa *ssa, Checkpoint checkpoint)
{
    while (ssa->trail.count > checkpoint.trail_length) {
        Change change = ssa->trail.items[--ssa->trail.count];
        ssa->slots.items[change.slot].value = change.value;
        ssa->slots.items[change.slot].logged = change.logged;
    }
}

Checkpoint enter_construct(Ssa *ssa)
{
    Checkpoint outer = ssa->innermost;
    ssa->innermost = (Checkpoint){ssa->trail.count, ssa->slots.count};
    return outer;
}

/* Only the entries that the outer construct would have made itself stay on the trail. */
void commit_construct(Ssa *ssa, Checkpoint outer)
{
    uint32_t first = ssa->innermost.trail_length, kept = first;
    for (uint32_t i = ssa->trail.count; i-- > first;)
        ssa->slots.items[ssa->trail.items[i].slot].logged = ssa->trail.items[i].logged;
    for (uint32_t i = first; i < ssa->trail.count; i++) {
        Change change = ssa->trail.items[i];
        Slot *slot = &ssa->slots.items[change.slot];
        if (change.slot < outer.slot_count && slot->logged <= outer.trail_length) {
            ssa->trail.items[kept++] = change;
            slot->logged = kept;
        }
    }
    ssa->trail.count = kept;
    leave_construct(ssa, outer);
}

void abandon_construct(Ssa *ssa, Checkpoint outer)
{
    roll_back(ssa, ssa->innermost);
    leave_construct(ssa, outer);
}

Join new_join(Ssa *ssa)
{
    return (Join){.label = new_label(ssa->builder), .checkpoint = ssa->innermost};
}

void add_edge(Ssa *ssa, Join *join)
{
    if (!ssa->builder->block)
        return;
    uint32_t first = join->checkpoint.trail_length;
    Edge edge = {ssa->builder->block, arena_reserve(arena_of(ssa), (ssa->trail.count - first) * sizeof(Change)), 0};
    for (uint32_t i = first; i < ssa->trail.count; i++) {
        const Change *change = &ssa->trail.items[i];
        /* A slot is on the trail once for each construct that wrote it; only its first entry here counts. */
        if (change->slot < join->checkpoint.slot_count && change->logged <= first)
            edge.changes[edge.count++] = (Change){.slot = change->slot, .value = ssa->slots.items[change->slot].value};
    }
    PUSH(arena_of(ssa), &join->edges, edge);
}

void jump(Ssa *ssa, Join *join)
{
    if (!ssa->builder->block)
        return;
    add_edge(ssa, join);
    terminate(ssa->builder, SpvOpBranch, OPERANDS(join->label));
}

static Id emit_phi(Ssa *ssa, SlotIndex slot, const uint32_t *operands, uint32_t count)
{
    Builder *builder = ssa->builder;
    bool outer = builder->relaxed;
    builder->relaxed = ssa->slots.items[slot].relaxed;
    Id phi = emit_with_effect(builder, EFFECT_OBSERVES, SpvOpPhi, ssa->slots.items[slot].type, operands, count);
    builder->relaxed = outer;
    return phi;
}

/* The operands of the phi that a slot may need: a value and a block for each edge. */
typedef struct {
    SlotIndex slot;
    uint32_t *operands;
} Incoming;

static Incoming start_incoming(Ssa *ssa, const Join *join, SlotIndex slot)
{
    uint32_t *operands = arena_reserve(arena_of(ssa), 2 * sizeof(uint32_t) * join->edges.count), *next = operands;
    FOR_EACH(edge, &join->edges) {
        *next++ = ssa->slots.items[slot].value;
        *next++ = edge->from;
    }
    return (Incoming){slot, operands};
}

static Id merge_values(Ssa *ssa, Incoming incoming, uint32_t count)
{
    Module *module = ssa->builder->module;
    Id type = ssa->slots.items[incoming.slot].type;
    bool agree = true;
    for (uint32_t i = 0; i < count; i += 2) {
        incoming.operands[i] =
            incoming.operands[i] ? resolve(module, incoming.operands[i]) : undefined_id(module, type);
        agree &= incoming.operands[i] == incoming.operands[0];
    }
    return agree ? incoming.operands[0] : emit_phi(ssa, incoming.slot, incoming.operands, count);
}

bool land(Ssa *ssa, Join *join)
{
    roll_back(ssa, join->checkpoint);
    place_label(ssa->builder, join->label);
    Incoming room[8];
    VECTOR(Incoming) merges = {room, 0, COUNT_OF(room)};
    for (uint32_t i = 0; i < join->edges.count; i++) {
        const Edge *edge = &join->edges.items[i];
        for (const Change *change = edge->changes; change < edge->changes + edge->count; change++) {
            uint32_t *position = &ssa->slots.items[change->slot].scratch;
            if (!*position) {
                PUSH(arena_of(ssa), &merges, start_incoming(ssa, join, change->slot));
                *position = merges.count;
            }
            merges.items[*position - 1].operands[(size_t)2 * i] = change->value;
        }
    }
    FOR_EACH(incoming, &merges) {
        ssa->slots.items[incoming->slot].scratch = 0;
        write_slot(ssa, incoming->slot, merge_values(ssa, *incoming, 2 * join->edges.count));
    }
    return join->edges.count;
}

bool add_loop_phi(Ssa *ssa, LoopPhis *phis, SlotIndex slot, Id entered_from)
{
    Id value = read_slot(ssa, slot);
    const Instruction *current = definition(ssa->builder->module, value);
    if (phis->count && value >= phis->items[0].value && current->opcode == SpvOpPhi)
        return false; /* ids only grow */
    Id phi = emit_phi(ssa, slot, OPERANDS(value, entered_from, value, entered_from));
    write_slot(ssa, slot, phi);
    PUSH(arena_of(ssa), phis, (Change){.slot = slot, .value = phi});
    return true;
}

void simplify_loop_phi(Builder *builder, Instruction *phi, bool is_repeated)
{
    Id value = is_repeated ? only_value(builder->module, phi) : resolve(builder->module, phi->operands[0]);
    if (!value)
        return;
    replace_instruction(phi, value);
    if (constant_of(builder->module, value))
        builder->code->has_new_constants = true;
}

void close_loop_phis(Ssa *ssa, const LoopPhis *phis, bool is_reached)
{
    FOR_EACH(entry, phis) {
        Instruction *phi = definition(ssa->builder->module, entry->value);
        phi->operands[2] = read_slot(ssa, entry->slot);
        phi->operands[3] = ssa->builder->block;
        simplify_loop_phi(ssa->builder, phi, is_reached);
    }
}
