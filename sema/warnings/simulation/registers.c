/* Computing with a value in all invocations at once, and with sets of invocations. */
#include "base/hash.h"
#include "sema/folding/fold.h"
#include "sema/warnings/simulation/simulation.h"

/* A step takes about as long as a simple operation in this many invocations. */
enum { INVOCATIONS_PER_STEP = 16 };

void charge_for_invocations(Simulation *run, uint64_t count)
{
    run->budget -= (int64_t)(count / INVOCATIONS_PER_STEP);
}

uint32_t *new_table(Simulation *run)
{
    charge_for_invocations(run, run->invocation_count);
    return arena_reserve(run->arena, run->invocation_count * sizeof(uint32_t));
}

/* Guessed values stay a table even if they agree, since they do so only by chance. */
Register from_table(const Simulation *run, const uint32_t *table, Certainty certainty)
{
    bool all_agree =
        certainty < CERTAINTY_GUESSED && memcmp(table, table + 1, (run->invocation_count - 1) * sizeof *table) == 0;
    return all_agree ? (Register){NULL, table[0], certainty} : (Register){table, 0, certainty};
}

bool try_operation(Simulation *run, Operation operation, const Register *operands, uint32_t count, Register *result)
{
    IntegerArray arrays[4];
    bool varies = false;
    *result = exactly(0);
    for (uint32_t i = 0; i < COUNT_OF(arrays); i++) {
        Register operand = i < count ? operands[i] : exactly(0);
        arrays[i] = (IntegerArray){operand.offsets ? operand.offsets : run->zeros, operand.base};
        varies |= operand.offsets != NULL;
        *result = at_best(*result, operand.certainty);
    }
    if (!fold_integer_arrays(operation, arrays, 1, &result->base))
        return false;
    if (count == 2 && operands[0].input && operands[1].certainty == CERTAINTY_EXACT && !varies)
        note_test(run, operation, operands[0], operands[1].base);
    if (!varies || run->budget <= 0)
        return true;
    if ((operation == SpvOpIAdd || operation == SpvOpISub) && !operands[1].offsets) {
        result->offsets = operands[0].offsets;
        result->base -= result->offsets[0];
    } else if (operation == SpvOpIAdd && !operands[0].offsets) {
        result->offsets = operands[1].offsets;
        result->base -= result->offsets[0];
    } else {
        uint32_t *table = new_table(run);
        fold_integer_arrays(operation, arrays, run->invocation_count, table);
        *result = from_table(run, table, result->certainty);
    }
    return true;
}

Register compute(Simulation *run, Operation operation, Register a, Register b)
{
    Register result;
    return try_operation(run, operation, (Register[]){a, b}, 2, &result) ? result : at_best(a, CERTAINTY_NONE);
}

Register blend(Simulation *run, Invocations set, Register inside, Register outside)
{
    Certainty certainty = least_certain(inside.certainty, outside.certainty);
    if ((inside.offsets == outside.offsets && inside.base == outside.base) || run->budget <= 0)
        return at_best(inside, certainty);
    uint32_t *table = new_table(run);
    for (uint32_t i = 0; i < run->invocation_count; i++)
        table[i] = value_in(outside, i);
    FOR_EACH_INVOCATION(i, set)
        table[i] = value_in(inside, i);
    return from_table(run, table, set.is_guessed ? least_certain(certainty, CERTAINTY_GUESSED) : certainty);
}

/* Keeps only one of the two tables, so that it takes no work for each invocation. Invocations that differ only in the
 * other table then seem to have the same value, which can hide a race but not invent one. */
Register fingerprint(Register so_far, Register more)
{
    return (Register){so_far.offsets ? so_far.offsets : more.offsets, hash_combine(so_far.base, more.base),
                      least_certain(so_far.certainty, more.certainty)};
}

Register fingerprint_all(Register so_far, Registers more)
{
    for (uint32_t i = 0; i < more.count; i++)
        so_far = fingerprint(so_far, more.items[i]);
    return so_far;
}

/* 0 for a type that is not itemized. */
static uint32_t count_items(Simulation *run, const Type *type)
{
    if (!(type->contains & CONTAINS_COMPUTED) || type->contains & (CONTAINS_SPECIALIZED_SIZE | CONTAINS_UNSIZED))
        return 0;
    if (is_numeric(type))
        return type->scalar_count;
    if (type->kind == TYPE_ARRAY) {
        uint64_t count = (uint64_t)type->length * count_items(run, type->element);
        return count <= MOST_REGISTERS ? (uint32_t)count : 0;
    }
    if (type->kind != TYPE_STRUCT)
        return 0;
    uint32_t *count = map_find(&run->type_sizes, (MapKey){type->id, IN_REGISTERS});
    if (!count) {
        count = NEW(run->arena, uint32_t);
        FOR_EACH(member, &type->structure->members)
            *count += count_registers(run, member->type);
        map_store(run->arena, &run->type_sizes, (MapKey){type->id, IN_REGISTERS}, count);
    }
    return *count <= MOST_REGISTERS ? *count : 0;
}

bool is_itemized(Simulation *run, const Type *type)
{
    return count_items(run, type);
}

uint32_t count_registers(Simulation *run, const Type *type)
{
    uint32_t count = count_items(run, type);
    return count ? count : 1;
}

Registers new_registers(Simulation *run, uint32_t count)
{
    run->budget -= count / 4;
    return (Registers){NEW_ARRAY(run->arena, Register, count), count};
}

Registers one_register(Simulation *run, Register value)
{
    Registers registers = {arena_reserve(run->arena, sizeof value), 1};
    registers.items[0] = value;
    return registers;
}

static uint16_t *new_members(Simulation *run, uint32_t count)
{
    charge_for_invocations(run, count);
    return arena_reserve(run->arena, count * sizeof(uint16_t));
}

Invocations keep_where(Simulation *run, Register condition)
{
    Invocations all = run->active;
    all.is_guessed |= condition.certainty >= (condition.offsets ? CERTAINTY_GUESSED : CERTAINTY_NONE);
    Invocations kept = all, others = all;
    if (!condition.offsets) {
        (condition.base ? &others : &kept)->count = 0;
    } else {
        uint16_t *in = new_members(run, all.count), *out = new_members(run, all.count);
        kept = (Invocations){in, 0, all.is_guessed};
        others = (Invocations){out, 0, all.is_guessed};
        FOR_EACH_INVOCATION(i, all)
            *(value_in(condition, i) ? &in[kept.count++] : &out[others.count++]) = (uint16_t)i;
    }
    run->active = kept;
    return others;
}

/* The two have no member in common. */
Invocations unite(Simulation *run, Invocations a, Invocations b)
{
    if (!a.count || !b.count)
        return a.count ? a : b;
    uint16_t *members = new_members(run, a.count + b.count);
    for (uint32_t i = 0, j = 0; i + j < a.count + b.count;) {
        uint16_t *next = &members[i + j];
        *next = j == b.count || (i < a.count && a.items[i] < b.items[j]) ? a.items[i++] : b.items[j++];
    }
    return (Invocations){members, a.count + b.count, a.is_guessed || b.is_guessed};
}
