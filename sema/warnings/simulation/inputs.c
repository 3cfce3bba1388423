/* Where the simulation's values come from: constants, the shape of the workgroup, and what has to be made up. */
#include "base/hash.h"
#include "sema/warnings/simulation/simulation.h"

/* Made-up data is below this, so that as an index it stays inside even a small part of an array. Wide data is outside
 * any array until the shader masks it. */
enum { DATA_LIMIT = 3 };

/* One round of hashing would leave a pattern in the values of neighbouring invocations. */
static uint32_t random_bits(const Simulation *run, uint32_t print)
{
    uint32_t bits = hash_combine(run->plan->seed, print);
    return hash_combine(0, bits ^ bits >> 15);
}

static Register assumed(uint32_t value)
{
    return (Register){NULL, value, CERTAINTY_ASSUMED};
}

/* `usual`, unless the plan changes it. */
static Register choose_input(Simulation *run, MapKey key, uint32_t usual)
{
    Exploration *known = run->exploration;
    uint16_t *number = map_find(&known->input_numbers, key);
    if (!number && known->input_count == UINT16_MAX)
        return assumed(usual);
    if (!number) {
        *(number = NEW(run->linter->arena, uint16_t)) = (uint16_t)++known->input_count;
        map_store(run->linter->arena, &known->input_numbers, key, number);
    }
    const RunPlan *plan = run->plan;
    while (plan && plan->changed_input != *number)
        plan = plan->parent;
    return (Register){NULL, plan ? plan->value : usual, CERTAINTY_ASSUMED, *number};
}

static void plan_change(Simulation *run, Register input, uint32_t value)
{
    Exploration *known = run->exploration;
    MapKey key = {input.input, value};
    if (!input.input || value > INT32_MAX || known->plan_count == MOST_RUNS || map_find(&known->planned_changes, key))
        return;
    map_store(run->linter->arena, &known->planned_changes, key, known);
    known->plans[known->plan_count++] = (RunPlan){run->plan->scenario, run->plan->seed, run->plan, input.input, value};
}

void note_test(Simulation *run, Operation operation, Register input, uint32_t constant)
{
    if (operation == SpvOpBitwiseAnd && !(input.base & constant))
        plan_change(run, input, input.base | constant);
    if (operation < SpvOpIEqual || operation > SpvOpSLessThanEqual)
        return;
    uint32_t outcome = compute(run, operation, exactly(input.base), exactly(constant)).base;
    const uint32_t neighbours[] = {constant, constant + 1, constant - 1};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++)
        if (compute(run, operation, exactly(neighbours[i]), exactly(constant)).base != outcome) {
            plan_change(run, input, neighbours[i]);
            return;
        }
}

static void add_constant(Simulation *run, const Constant *constant, Register **next)
{
    const Type *type = constant->type;
    if (!is_itemized(run, type))
        *(*next)++ = exactly(hash_combine(run->plan->seed, constant->parts ? type->id : constant->bits[0]));
    else if (constant->parts)
        for (uint32_t i = 0; i < part_count(type); i++)
            add_constant(run, constant->parts[i], next);
    else
        for (uint32_t i = 0; i < type->scalar_count; i++)
            *(*next)++ = exactly((uint32_t)constant_integer(constant, i));
}

Registers constant_registers(Simulation *run, const Constant *constant)
{
    Registers value = new_registers(run, count_registers(run, constant->type));
    add_constant(run, constant, &(Register *){value.items});
    return value;
}

static MapKey id_key(const Variable *constant)
{
    return (MapKey){constant->assigned->constant_id.value, 0};
}

Registers specialization_constant(Simulation *run, const Variable *constant)
{
    const Register *size = map_find(&run->constants_by_id, id_key(constant));
    if (size && is_integer_scalar(constant->type))
        return one_register(run, *size);
    if (!constant->initializer->constant || constant->type->kind != TYPE_SCALAR)
        return make_up(run, constant->type, (Register){NULL, constant->index, CERTAINTY_NONE});
    uint32_t value = constant_registers(run, constant->initializer->constant).items[0].base;
    bool is_bool = constant->type->scalar == SCALAR_BOOL;
    Register chosen =
        choose_input(run, (MapKey){(uintptr_t)constant, 1}, value || is_bool ? value : run->plan->scenario->for_zero);
    if (is_bool)
        plan_change(run, chosen, !value);
    return one_register(run, chosen);
}

/* 'local_size_x_id' alone gives a default of 1, which no application keeps. A constant with the same id may have the
 * real default. Failing that, a usual size stands in. */
static uint32_t choose_size(Simulation *run, const Variable *axis, uint32_t usual)
{
    uint32_t size = 1;
    FOR_EACH(entry, &run->linter->unit->program.globals) {
        const Variable *constant = *entry;
        if (has_constant_id(constant) && id_key(constant).first == id_key(axis).first &&
            is_integer_scalar(constant->type) && constant->initializer->constant && size <= 1)
            size = (uint32_t)constant_integer(constant->initializer->constant, 0);
    }
    Register chosen = assumed(size > 1 ? size : usual);
    map_store(run->arena, &run->constants_by_id, id_key(axis), arena_copy(run->arena, &chosen, sizeof chosen));
    return chosen.base;
}

static uint64_t choose_sizes(Simulation *run)
{
    Variable *const *specialized = run->linter->unit->stage.workgroup_constants;
    const Expression *declared = run->linter->unit->program.workgroup_size;
    const uint32_t *both = run->plan->scenario->size, usual[3] = {specialized[1] ? both[0] : 128, both[1], 1};
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < 3 && count <= MOST_INVOCATIONS; axis++) {
        run->is_size_specialized |= specialized[axis] != NULL;
        run->size[axis] = specialized[axis] ? choose_size(run, specialized[axis], usual[axis])
                                            : (uint32_t)declared->operands[axis]->constant->bits[0];
        count *= run->size[axis];
    }
    return count;
}

bool start_workgroup(Simulation *run)
{
    uint64_t count = choose_sizes(run);
    if (count < 2 || count > MOST_INVOCATIONS)
        return false;
    run->invocation_count = (uint32_t)count;
    run->zeros = NEW_ARRAY(run->arena, uint32_t, count);
    uint32_t *indices = new_table(run);
    uint16_t *everyone = NEW_ARRAY(run->arena, uint16_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = everyone[i] = (uint16_t)i;
    run->active = (Invocations){everyone, run->invocation_count};
    run->local_index = from_table(run, indices, run->is_size_specialized ? CERTAINTY_ASSUMED : CERTAINTY_EXACT);
    run->subgroup_id = compute(run, SpvOpUDiv, run->local_index, assumed(run->plan->scenario->subgroup_size));
    Register rest = run->local_index;
    for (uint32_t axis = 0; axis < 3; axis++) {
        run->local_id[axis] = compute(run, SpvOpUMod, rest, exactly(run->size[axis]));
        rest = compute(run, SpvOpUDiv, rest, exactly(run->size[axis]));
    }
    return true;
}

/* Only the ids and sizes of the dispatch are known. */
static Register input_component(Simulation *run, const Variable *input, uint32_t axis)
{
    const Scenario *scenario = run->plan->scenario;
    uint32_t group = axis ? 0 : scenario->workgroup_id;
    switch (input->builtin->builtin) {
    case SpvBuiltInLocalInvocationId:
        return run->local_id[axis];
    case SpvBuiltInLocalInvocationIndex:
        return run->local_index;
    case SpvBuiltInGlobalInvocationId:
        return compute(run, SpvOpIAdd, run->local_id[axis], group ? assumed(group * run->size[axis]) : exactly(0));
    case SpvBuiltInWorkgroupId:
        return assumed(group);
    case SpvBuiltInNumWorkgroups:
        return assumed(scenario->workgroup_id + 1);
    case SpvBuiltInSubgroupSize:
        return assumed(scenario->subgroup_size);
    case SpvBuiltInNumSubgroups:
        return assumed((run->invocation_count + scenario->subgroup_size - 1) / scenario->subgroup_size);
    case SpvBuiltInSubgroupId:
        return run->subgroup_id;
    case SpvBuiltInSubgroupLocalInvocationId:
        return compute(run, SpvOpUMod, run->local_index, assumed(scenario->subgroup_size));
    default:
        return at_best(input->builtin->traits & TRAIT_same_in_workgroup ? exactly(0) : run->local_index,
                       CERTAINTY_NONE);
    }
}

Registers builtin_input(Simulation *run, const Variable *input)
{
    Registers value = new_registers(run, count_registers(run, input->type));
    for (uint32_t i = 0; i < value.count; i++)
        value.items[i] = input_component(run, input, i % COUNT_OF(run->size));
    return value;
}

/* The hash of each invocation's value, scaled to lie below `limit`. */
static Register draw(Simulation *run, Register print, uint64_t limit)
{
    if (!print.offsets || run->budget <= 0)
        return (Register){NULL, (uint32_t)(random_bits(run, print.base) * limit >> 32), print.certainty};
    uint32_t *table = new_table(run);
    for (uint32_t i = 0; i < run->invocation_count; i++)
        table[i] = (uint32_t)(random_bits(run, value_in(print, i)) * limit >> 32);
    return from_table(run, table, least_certain(print.certainty, CERTAINTY_GUESSED));
}

Register scramble(Simulation *run, Register print)
{
    return draw(run, at_best(print, CERTAINTY_ASSUMED), UINT32_MAX);
}

Registers make_up(Simulation *run, const Type *type, Register print)
{
    print = at_best(print, print.offsets ? CERTAINTY_GUESSED : CERTAINTY_ASSUMED);
    if (!is_itemized(run, type))
        return one_register(run, print);
    Registers value = new_registers(run, count_registers(run, type));
    for (uint32_t i = 0; i < value.count; i++) {
        Register part = fingerprint(print, exactly(i));
        if (is_numeric(type) && type->scalar == SCALAR_BOOL)
            value.items[i] = draw(run, part, 2);
        else if (part.certainty == CERTAINTY_ASSUMED)
            value.items[i] =
                choose_input(run, (MapKey){part.base, 0},
                             run->plan->scenario->inputs[draw(run, part, COUNT_OF(run->plan->scenario->inputs)).base]);
        else
            value.items[i] =
                draw(run, part, part.offsets && run->plan->scenario->has_wide_data ? UINT32_MAX : DATA_LIMIT);
    }
    return value;
}
