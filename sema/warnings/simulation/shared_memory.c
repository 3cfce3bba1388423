/* The contents of shared memory, and who has touched each scalar of it since the last barrier. Vulkan's memory model
 * calls two such accesses a data race if different invocations make them, one writes, and not both are atomic.
 *
 * Made-up values may break a rule that the real ones keep, such as that keys are unique. So these are left alone:
 *
 *     s[slot[i]] = x;  y = s[slot[i]];       two accesses that both depend on guessed data
 *     if (is_winner) s_x++;                  likewise, where the data only picks who runs them
 *     s[i % n] = x;                          indices that collide, unless they are exact
 *     s_found = true;                        a write that changes nothing, or that all its readers have made too */
#include <stdlib.h>

#include "sema/warnings/simulation/simulation.h"

enum {
    MOST_SHARED_SCALARS = 1 << 16, /* in one variable; no device has room for more */
    USUAL_SUBGROUP = 32,

    COST_OF_TOUCH = 4, /* compared with an operation in one invocation */
};

/* Two different invocations are enough to find, for any invocation, another one. */
typedef struct {
    Touch first, last;
} Touches;

typedef struct SharedElement {
    Touches reads, writes;
    uint32_t value;
    uint8_t certainty;
    bool has_value;
    uint32_t claimed_by;         /* the latest access that writes to it */
    uint32_t contested_interval; /* in which inexact indices have collided here */
} SharedElement;

/* An access while it is being carried out. */
typedef struct {
    const SimulatedPlace *place;
    SharedElement *elements;
    uint32_t element_count, width;
    uint32_t access;
    Invocations invocations;

} Transfer;

void pass_barrier(Simulation *run)
{
    run->interval++;
    run->is_fenced = false;
}

/* It has no invocations if there is no telling which elements they touch. */
static Transfer start_transfer(Simulation *run, const SimulatedPlace *place, const Type *type, SharedAccessKind kind)
{
    Transfer transfer = {place, NULL, count_scalars(run, place->shared->type), count_scalars(run, type),
                         run->accesses.count};
    Certainty certainty = place->offset.certainty;
    if (certainty == CERTAINTY_NONE || transfer.element_count > MOST_SHARED_SCALARS || run->budget <= 0)
        return transfer;
    SharedElement **elements = &run->memory[place->shared->index];
    if (!*elements) {
        charge_for_invocations(run, (uint64_t)transfer.element_count * COST_OF_TOUCH);
        *elements = NEW_ARRAY(run->arena, SharedElement, transfer.element_count);
    }
    charge_for_invocations(run, (uint64_t)run->active.count * transfer.width * COST_OF_TOUCH);
    PUSH(run->arena, &run->accesses,
         (SharedAccess){place->expression, kind, certainty, certainty == CERTAINTY_GUESSED || run->active.is_guessed,
                        place->offset.offsets != NULL, run->interval, run->subgroup_interval,
                        run->subgroup_operations});
    transfer.elements = *elements;
    transfer.invocations = run->budget > 0 ? run->active : transfer.invocations;
    return transfer;
}

/* NULL if an index is out of bounds. */
static SharedElement *element_at(const Transfer *transfer, uint32_t invocation, uint32_t scalar)
{
    uint32_t position = value_in(transfer->place->offset, invocation) + place_position(transfer->place, scalar);
    return position < transfer->element_count ? &transfer->elements[position] : NULL;
}

/* Declares `element`, `invocation` and `scalar`. */
#define FOR_EACH_ELEMENT(transfer)                                                                                     \
    for (uint32_t scalar = 0; scalar < (transfer)->width && (transfer)->invocations.count; scalar++)                   \
        FOR_EACH_INVOCATION(invocation, (transfer)->invocations)                                                       \
            for (SharedElement *element = element_at(transfer, invocation, scalar); element; element = NULL)

static bool is_current(const Simulation *run, Touch touch)
{
    return run->accesses.items[touch.access].interval == run->interval;
}

/* A certain touch is better evidence than a later, guessed one. */
static void add_touch(const Simulation *run, Touches *touches, Touch touch)
{
    bool is_first = !is_current(run, touches->first) || touches->first.invocation == touch.invocation;
    Touch *kept = is_first ? &touches->first : &touches->last;
    const SharedAccess *old = &run->accesses.items[kept->access], *added = &run->accesses.items[touch.access];
    if (!is_current(run, *kept) || old->is_guessed || !added->is_guessed || added->kind != ACCESS_READS)
        *kept = touch;
}

/* A subgroup's barrier orders its members' accesses. So does any subgroup operation for a read before it, whose value
 * it may need. An application that sets the workgroup's size may make it that of a subgroup. */
static bool is_ordered_in_subgroup(const Simulation *run, Touch earlier, Touch later)
{
    const SharedAccess *access = &run->accesses.items[earlier.access];
    if (access->kind == ACCESS_READS && access->subgroup_operations != run->subgroup_operations &&
        earlier.invocation / USUAL_SUBGROUP == later.invocation / USUAL_SUBGROUP)
        return true;
    return access->subgroup_interval != run->subgroup_interval &&
           (run->is_size_specialized || earlier.invocation / WIDEST_SUBGROUP == later.invocation / WIDEST_SUBGROUP);
}

static bool is_race(const Simulation *run, Touch earlier, Touch later)
{
    if (!is_current(run, earlier) || earlier.invocation == later.invocation)
        return false;
    const SharedAccess *a = &run->accesses.items[earlier.access], *b = &run->accesses.items[later.access];
    if (a->kind == ACCESS_WRITES && b->kind == ACCESS_WRITES)
        return !a->certainty && !b->certainty && !a->is_guessed && !b->is_guessed &&
               !is_ordered_in_subgroup(run, earlier, later);
    /* 'if (x > s_max) atomicMax(s_max, x)' reads on purpose, to save atomics. */
    bool is_tested_first = a->kind == ACCESS_READS && b->kind == ACCESS_IS_ATOMIC && run->active.is_guessed;
    bool are_indices_known =
        least_certain(a->certainty, b->certainty) < CERTAINTY_GUESSED && (a->is_spread || b->is_spread);
    return a->kind != b->kind && (!a->is_guessed || !b->is_guessed || are_indices_known) && !is_tested_first &&
           !is_ordered_in_subgroup(run, earlier, later);
}

/* The run goes on as if the missing barrier were there, so that it gets one warning. */
static void check_touches(Simulation *run, const Transfer *transfer, Touches earlier, Touch later)
{
    bool is_last = is_race(run, earlier.last, later);
    if (!is_last && !is_race(run, earlier.first, later))
        return;
    report_race(run, transfer->place->shared, is_last ? earlier.last : earlier.first, later);
    pass_barrier(run);
    run->accesses.items[later.access].interval = run->interval;
}

/* Neighbours of the first and last writers are taken to be writers too. */
static bool is_among_writers(const Simulation *run, const SharedElement *element, uint32_t invocation)
{
    Touch first = element->writes.first, last = element->writes.last;
    return first.access == last.access && run->accesses.items[first.access].kind == ACCESS_WRITES &&
           !run->accesses.items[first.access].is_guessed && first.invocation <= invocation &&
           invocation <= last.invocation;
}

/* What invocations hand to one another counts as data, even where it was computed. */
static Register stored_values(Simulation *run, const Transfer *transfer, uint32_t scalar)
{
    if (!transfer->invocations.count || run->budget <= 0)
        return (Register){transfer->place->offset.offsets, transfer->access, CERTAINTY_NONE};
    Certainty certainty = transfer->place->offset.certainty;
    uint32_t *table = new_table(run), count = transfer->place->offset.offsets ? run->invocation_count : 1;
    for (uint32_t i = 0, next = 0; i < count; i++) {
        const SharedElement *element = element_at(transfer, i, scalar);
        table[i] = element ? element->value : 0;
        if (count > 1 && (next == run->active.count || run->active.items[next] != i))
            continue;
        next++;
        certainty = least_certain(certainty, element && element->has_value ? element->certainty : CERTAINTY_NONE);
    }
    return count > 1 ? from_table(run, table, least_certain(certainty, CERTAINTY_GUESSED))
                     : (Register){NULL, table[0], certainty};
}

Registers read_shared(Simulation *run, const SimulatedPlace *place, const Type *type)
{
    Transfer transfer = start_transfer(run, place, type, ACCESS_READS);
    FOR_EACH_ELEMENT(&transfer) {
        Touch touch = {transfer.access, invocation};
        if (is_current(run, element->writes.first) && element->contested_interval != run->interval &&
            !is_among_writers(run, element, invocation))
            check_touches(run, &transfer, element->writes, touch);
        add_touch(run, &element->reads, touch);
    }
    if (!is_itemized(run, type))
        return one_register(run, at_best(stored_values(run, &transfer, 0), CERTAINTY_ASSUMED));
    if (count_registers(run, type) != transfer.width)
        return make_up(run, type, at_best(stored_values(run, &transfer, 0), CERTAINTY_NONE));
    Registers value = new_registers(run, transfer.width);
    for (uint32_t i = 0; i < value.count; i++)
        value.items[i] = stored_values(run, &transfer, i);
    return value;
}

static void find_collisions(Simulation *run, const Transfer *transfer)
{
    FOR_EACH_ELEMENT(transfer) {
        if (element->claimed_by == transfer->access)
            element->contested_interval = run->interval;
        element->claimed_by = transfer->access;
    }
}

static int compare_invocations(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static bool is_active(const Simulation *run, uint32_t invocation)
{
    uint16_t key = (uint16_t)invocation;
    return bsearch(&key, run->active.items, run->active.count, sizeof key, compare_invocations);
}

/* In a sorting network, both partners of a pair read its two elements, and only one of them acts on what it has read.
 */
static bool is_exchange(const Simulation *run, const Transfer *transfer, Touches reads, uint32_t writer)
{
    uint32_t partner = reads.first.invocation == writer ? reads.last.invocation : reads.first.invocation;
    return run->active.is_guessed && transfer->place->offset.offsets &&
           (reads.first.invocation == writer || reads.last.invocation == writer) && !is_active(run, partner);
}

static void check_write(Simulation *run, const Transfer *transfer, const SharedElement *element, Touch touch,
                        Register value)
{
    if (element->contested_interval == run->interval ||
        (element->has_value && element->value == value_in(value, touch.invocation)))
        return;
    if (is_current(run, element->reads.first) && !is_exchange(run, transfer, element->reads, touch.invocation))
        check_touches(run, transfer, element->reads, touch);
    bool may_be_equal = value.certainty == CERTAINTY_NONE || element->certainty == CERTAINTY_NONE;
    if (!may_be_equal || run->accesses.items[element->writes.first.access].kind == ACCESS_IS_ATOMIC)
        check_touches(run, transfer, element->writes, touch);
}

void write_shared(Simulation *run, const SimulatedPlace *place, const Type *type, Registers value)
{
    Transfer transfer = start_transfer(run, place, type, ACCESS_WRITES);
    Register print =
        at_best(fingerprint_all(exactly(0), value), type->contains & CONTAINS_COMPUTED ? CERTAINTY_NONE : 0);
    if (place->offset.certainty && place->offset.offsets)
        find_collisions(run, &transfer);
    FOR_EACH_ELEMENT(&transfer) {
        Touch touch = {transfer.access, invocation};
        Register written = value.count == transfer.width ? value.items[scalar] : print;
        check_write(run, &transfer, element, touch, written);
        add_touch(run, &element->writes, touch);
        element->value = value_in(written, invocation);
        element->certainty = (uint8_t)at_best(written, run->active.is_guessed ? CERTAINTY_GUESSED : 0).certainty;
        element->has_value = true;
    }
}

Register update_shared(Simulation *run, const SimulatedPlace *place, Operation operation, Register operand)
{
    Transfer transfer = start_transfer(run, place, SCALAR_TYPE(UINT), ACCESS_IS_ATOMIC);
    if (!transfer.invocations.count)
        return at_best(run->local_index, CERTAINTY_NONE);
    FOR_EACH_ELEMENT(&transfer) {
        check_touches(run, &transfer, element->writes, (Touch){transfer.access, invocation});
        check_touches(run, &transfer, element->reads, (Touch){transfer.access, invocation});
    }
    uint32_t *results = memset(new_table(run), 0, run->invocation_count * sizeof(uint32_t));
    Certainty certainty = least_certain(operand.certainty, CERTAINTY_ASSUMED); /* the order is assumed */
    if (run->accesses.items[transfer.access].is_guessed)
        certainty = least_certain(certainty, CERTAINTY_GUESSED);
    FOR_EACH_ELEMENT(&transfer) {
        add_touch(run, &element->writes, (Touch){transfer.access, invocation});
        certainty = least_certain(certainty, element->has_value ? element->certainty : CERTAINTY_NONE);
        results[invocation] = element->value;
        Register updated = compute(run, operation, exactly(element->value), exactly(value_in(operand, invocation)));
        element->value = updated.base;
        element->certainty = (uint8_t)least_certain(certainty, updated.certainty);
    }
    /* With memory barriers, atomics can order other accesses, as a lock does. */
    if (run->is_fenced)
        pass_barrier(run);
    return from_table(run, results, certainty);
}
