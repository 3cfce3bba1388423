#include "base/grammar.h"

typedef struct {
    const uint32_t *operands;
    uint32_t position, count;
    LiteralMask literals;
    EnumerantVisitor *visit;
    void *user;
} Walk;

const EnumerantRow *find_enumerant(OperandKind kind, uint32_t value)
{
    const EnumerantRow *row = &enumerant_rows[enum_kind_rows[kind].first];
    uint32_t count = enum_kind_rows[kind].count;
    /* The core's values are dense but for a gap or two, so most are at their own index or just below. */
    for (uint32_t gaps = 0; value < count && gaps < 3 && gaps <= value; gaps++)
        if (row[value - gaps].value == value)
            return &row[value - gaps];
    for (; count > 1; count -= count / 2)
        if (row[count / 2].value <= value)
            row += count / 2;
    return row->value == value ? row : NULL;
}

uint32_t first_spirv_version(Need need)
{
    if (need.extensions || (!need.capabilities && need.version == NEVER_IN_CORE))
        return 10;
    uint32_t first = need.capabilities ? UINT32_MAX : need.version;
    for (const uint16_t *capability = &need_lists[need.capabilities]; *capability != END_OF_NEEDS; capability++) {
        Need own = find_enumerant(OPERAND_Capability, *capability)->need;
        uint32_t version = first_spirv_version((Need){own.version, 0, own.extensions});
        first = version < first ? version : first;
    }
    return first;
}

static uint32_t take_literal(Walk *walk)
{
    walk->literals |= 1u << (walk->position < LAST_MASKED_OPERAND ? walk->position : LAST_MASKED_OPERAND);
    return walk->operands[walk->position++];
}

static void walk_list(Walk *walk, uint32_t first, uint32_t count);

static void walk_enumerant(Walk *walk, OperandKind kind, uint32_t value)
{
    const EnumerantRow *enumerant = find_enumerant(kind, value);
    if (!enumerant)
        return;
    if (walk->visit)
        walk->visit(walk->user, kind, enumerant);
    walk_list(walk, enumerant->parameters, enumerant->parameter_count);
}

static void walk_operand(Walk *walk, OperandKind kind)
{
    if (kind == OPERAND_LITERAL) {
        take_literal(walk);
    } else if (kind == OPERAND_REST_LITERAL) {
        while (walk->position < walk->count)
            take_literal(walk);
    } else if (kind == OPERAND_STRING) {
        while (take_literal(walk) >> 24 && walk->position < walk->count)
            continue;
    } else if (enum_kind_rows[kind].is_mask) {
        for (uint32_t mask = take_literal(walk); mask; mask &= mask - 1)
            walk_enumerant(walk, kind, mask & -mask);
    } else {
        walk_enumerant(walk, kind, take_literal(walk));
    }
}

static void walk_list(Walk *walk, uint32_t first, uint32_t count)
{
    for (const OperandRow *row = &operand_rows[first], *end = row + count; row < end && walk->position < walk->count;
         row += !row->repeats) {
        if (row->kind == OPERAND_ID)
            walk->position = row->repeats ? walk->count : walk->position + 1;
        else
            walk_operand(walk, row->kind);
    }
}

LiteralMask walk_operands(uint32_t opcode, const uint32_t *operands, uint32_t count, EnumerantVisitor *visit,
                          void *user)
{
    if (opcode == SpvOpSpecConstantOp)
        return walk_operands(operands[0], operands + 1, count - 1, visit, user) << 1 | 1;
    Walk walk = {operands, 0, count, 0, visit, user};
    walk_list(&walk, opcode_row(opcode)->operands, opcode_row(opcode)->operand_count);
    return walk.literals;
}
