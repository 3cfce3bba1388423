#include "spvgen/ir/ssa.h"

#include "base/assert.h"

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
    /* Save the old value, unless the slot is local to the innermost construct or was already saved in it. */
    if (slot < ssa->innermost.slot_count && entry->log_position <= ssa->innermost.log_length) {
        PUSH(arena_of(ssa), &ssa->undo_log, (Change){slot, entry->value, entry->log_position});
        entry->log_position = ssa->undo_log.count;
    }
    entry->value = value;
    if (entry->label)
        ssa->report_write(ssa->builder, entry->label, value);
}

static void roll_back(Ssa *ssa, Checkpoint checkpoint)
{
    while (ssa->undo_log.count > checkpoint.log_length) {
        Change change = ssa->undo_log.items[--ssa->undo_log.count];
        ssa->slots.items[change.slot].value = change.value;
        ssa->slots.items[change.slot].log_position = change.log_position;
    }
}

Checkpoint enter_construct(Ssa *ssa)
{
    Checkpoint outer = ssa->innermost;
    ssa->innermost = (Checkpoint){ssa->undo_log.count, ssa->slots.count};
    return outer;
}

/* The log keeps only the entries that write_slot would have made had the writes been directly in
 * the outer construct. */
void commit_construct(Ssa *ssa, Checkpoint outer)
{
    uint32_t first = ssa->innermost.log_length, kept = first;
    for (uint32_t i = ssa->undo_log.count; i-- > first;)
        ssa->slots.items[ssa->undo_log.items[i].slot].log_position = ssa->undo_log.items[i].log_position;
    for (uint32_t i = first; i < ssa->undo_log.count; i++) {
        Change change = ssa->undo_log.items[i];
        Slot *slot = &ssa->slots.items[change.slot];
        if (change.slot < outer.slot_count && slot->log_position <= outer.log_length) {
            ssa->undo_log.items[kept++] = change;
            slot->log_position = kept;
        }
    }
    ssa->undo_log.count = kept;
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
    uint32_t first = join->checkpoint.log_length;
    Edge edge = {ssa->builder->block, arena_reserve(arena_of(ssa), (ssa->undo_log.count - first) * sizeof(Change)), 0};
    for (uint32_t i = first; i < ssa->undo_log.count; i++) {
        const Change *change = &ssa->undo_log.items[i];
        /* A slot is in the log once for each nested construct that wrote it. Take only its first entry
         * since the checkpoint. */
        if (change->slot < join->checkpoint.slot_count && change->log_position <= first)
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

bool place_join(Ssa *ssa, Join *join)
{
    roll_back(ssa, join->checkpoint);
    place_label(ssa->builder, join->label);
    Incoming room[8];
    VECTOR(Incoming) merges = {room, 0, COUNT_OF(room)};
    for (uint32_t i = 0; i < join->edges.count; i++) {
        const Edge *edge = &join->edges.items[i];
        for (const Change *change = edge->changes; change < edge->changes + edge->count; change++) {
            uint32_t *position = &ssa->slots.items[change->slot].incoming_position;
            if (!*position) {
                PUSH(arena_of(ssa), &merges, start_incoming(ssa, join, change->slot));
                *position = merges.count;
            }
            merges.items[*position - 1].operands[(size_t)2 * i] = change->value;
        }
    }
    FOR_EACH(incoming, &merges) {
        ssa->slots.items[incoming->slot].incoming_position = 0;
        write_slot(ssa, incoming->slot, merge_values(ssa, *incoming, 2 * join->edges.count));
    }
    return join->edges.count;
}

bool add_loop_phi(Ssa *ssa, LoopPhis *phis, SlotIndex slot, Id entered_from)
{
    Id value = read_slot(ssa, slot);
    const Instruction *current = definition(ssa->builder->module, value);
    if (phis->count && value >= phis->items[0].value && current->opcode == SpvOpPhi)
        return false; /* ids only grow, so a phi that is no older than this header's first is in this header */
    Id phi = emit_phi(ssa, slot, OPERANDS(value, entered_from, value, entered_from));
    write_slot(ssa, slot, phi);
    PUSH(arena_of(ssa), phis, (Change){.slot = slot, .value = phi});
    return true;
}

void simplify_loop_phi(Builder *builder, Instruction *phi, bool is_repeated)
{
    ASSERT(phi->opcode == SpvOpPhi);
    Id value = is_repeated ? trivial_phi_value(builder->module, phi) : resolve(builder->module, phi->operands[0]);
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
