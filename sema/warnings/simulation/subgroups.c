/* The subgroup operations on integers that indices are usually made of, as when a ballot's bit count gives each
 * invocation its place in a compacted list. A subgroup is a run of consecutive invocations. */
#include "sema/program/builtin.h"
#include "sema/warnings/simulation/simulation.h"

/* The reductions and scans. Nop keeps the first value, as a broadcast does. */
static const struct {
    Operation group_operation, operation;
} reductions[] = {
    {SpvOpGroupNonUniformIAdd, SpvOpIAdd},
    {SpvOpGroupNonUniformUMin, STANDARD(UMin)},
    {SpvOpGroupNonUniformSMin, STANDARD(SMin)},
    {SpvOpGroupNonUniformUMax, STANDARD(UMax)},
    {SpvOpGroupNonUniformSMax, STANDARD(SMax)},
    {SpvOpGroupNonUniformBitwiseOr, SpvOpBitwiseOr},
    {SpvOpGroupNonUniformBitwiseAnd, SpvOpBitwiseAnd},
    {SpvOpGroupNonUniformAny, SpvOpLogicalOr},
    {SpvOpGroupNonUniformAll, SpvOpLogicalAnd},
    {SpvOpGroupNonUniformBroadcastFirst, SpvOpNop},
};

/* An exclusive scan starts from 0, so it is right only for sums and unions. */
static Register scan(Simulation *run, Operation operation, SpvGroupOperation kind, Register value)
{
    Certainty certainty =
        least_certain(value.certainty, run->active.is_guessed ? CERTAINTY_GUESSED : CERTAINTY_ASSUMED);
    run->budget -= run->active.count / 2;
    if (run->budget <= 0)
        return at_best(value, CERTAINTY_NONE);
    uint32_t *table = memset(new_table(run), 0, run->invocation_count * sizeof(uint32_t));
    const uint16_t *members = run->active.items;
    for (uint32_t first = 0, next = 0; first < run->active.count; first = next) {
        uint32_t total = 0, subgroup = value_in(run->subgroup_id, members[first]);
        for (; next < run->active.count && value_in(run->subgroup_id, members[next]) == subgroup; next++) {
            uint32_t before = total, own = value_in(value, members[next]);
            total = next == first ? own
                    : operation   ? compute(run, operation, exactly(total), exactly(own)).base
                                  : total;
            table[members[next]] = kind == SpvGroupOperationExclusiveScan ? before : total;
        }
        for (uint32_t i = first; i < next && kind == SpvGroupOperationReduce; i++)
            table[members[i]] = total;
    }
    return from_table(run, table, certainty);
}

/* No simulated subgroup is wider than a ballot's first component. */
static Register own_bit(Simulation *run)
{
    Register lane = compute(run, SpvOpUMod, run->local_index, exactly(run->plan->scenario->subgroup_size));
    return compute(run, SpvOpShiftLeftLogical, exactly(1), lane);
}

static Register count_ballot(Simulation *run, SpvGroupOperation kind, Register ballot)
{
    Register end = compute(run, SpvOpShiftLeftLogical, own_bit(run), exactly(kind == SpvGroupOperationInclusiveScan));
    if (kind != SpvGroupOperationReduce)
        ballot = compute(run, SpvOpBitwiseAnd, ballot, compute(run, SpvOpISub, end, exactly(1)));
    return at_best(compute(run, SpvOpBitCount, ballot, exactly(0)), CERTAINTY_ASSUMED);
}

Registers compute_in_subgroups(Simulation *run, const Expression *call, const Registers *arguments)
{
    /* A row reads 'Operation(Subgroup, kind, value)', and has no kind if there is only one. */
    const Step *root = &step_rows[call->builtin->row->steps];
    SpvGroupOperation kind = root->operand_count > 2 && root[2].kind == STEP_NUMBER
                                 ? (SpvGroupOperation)step_numbers[root[2].index]
                                 : SpvGroupOperationReduce;
    Operation operation = builtin_operation(call);
    Registers result = new_registers(run, call->type->scalar_count);
    if (operation == SpvOpGroupNonUniformElect) {
        result.items[0] = compute(run, SpvOpIEqual, run->local_index, scan(run, SpvOpNop, kind, run->local_index));
        return result;
    }
    if (operation == SpvOpGroupNonUniformBallot) {
        result.items[0] = scan(run, SpvOpBitwiseOr, kind, compute(run, SpvOpIMul, own_bit(run), arguments[0].items[0]));
        return result;
    }
    if (operation == SpvOpGroupNonUniformBallotBitCount)
        return one_register(run, count_ballot(run, kind, arguments[0].items[0]));
    for (size_t i = 0; i < COUNT_OF(reductions) && kind <= SpvGroupOperationExclusiveScan; i++) {
        bool starts_from_zero = reductions[i].operation == SpvOpIAdd || reductions[i].operation == SpvOpBitwiseOr;
        if (reductions[i].group_operation != operation || (kind == SpvGroupOperationExclusiveScan && !starts_from_zero))
            continue;
        for (uint32_t j = 0; j < result.count; j++)
            result.items[j] = scan(run, reductions[i].operation, kind, component_of(arguments[0], j));
        return result;
    }
    return (Registers){0};
}
