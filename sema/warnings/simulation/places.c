/* Finds the part of a variable that an expression names, and reads and writes it. Buffers, images and uniforms are not
 * stored at all: a write is dropped, and a read is made up from its address. */
#include "sema/program/access.h"
#include "sema/warnings/simulation/simulation.h"

static uint32_t simulated_length(Simulation *run, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return part_count(type);
    if (!type->specialized_length)
        return type->length;
    uint32_t *length = map_find(&run->constants, (MapKey){(uintptr_t)type, 0});
    if (!length) {
        length = &simulate_expression(run, type->specialized_length).items[0].base;
        map_store(run->arena, &run->constants, (MapKey){(uintptr_t)type, 0}, length);
    }
    return *length;
}

uint32_t count_scalars(Simulation *run, const Type *type)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return is_numeric(type) ? type->scalar_count : 1;
    uint32_t *known = map_find(&run->type_sizes, (MapKey){type->id, IN_SHARED_MEMORY});
    if (known)
        return *known;
    uint64_t count = 0;
    if (type->kind == TYPE_ARRAY)
        count = (uint64_t)simulated_length(run, type) * count_scalars(run, type->element);
    else
        FOR_EACH(member, &type->structure->members)
            count += count_scalars(run, member->type);
    known = NEW(run->arena, uint32_t);
    map_store(run->arena, &run->type_sizes, (MapKey){type->id, IN_SHARED_MEMORY}, known);
    return *known = count < OUT_OF_BOUNDS ? (uint32_t)count : OUT_OF_BOUNDS;
}

/* Whether `offset` can say where the parts of `whole` are. Once it cannot, `path` takes over. */
static bool tracks_parts(Simulation *run, SimulatedPlace *place, const Type *whole)
{
    if (place->home == IN_SHARED_MEMORY && whole->kind == TYPE_CONTAINER)
        place->offset.certainty = CERTAINTY_NONE;
    place->is_inside_fingerprint |= place->home == IN_REGISTERS && !is_itemized(run, whole);
    return place->home != IN_OTHER_MEMORY && !place->is_inside_fingerprint && whole->kind != TYPE_CONTAINER;
}

static uint32_t size_in_place(Simulation *run, const SimulatedPlace *place, const Type *type)
{
    return place->home == IN_SHARED_MEMORY ? count_scalars(run, type) : count_registers(run, type);
}

static uint32_t element_offset(uint32_t start, uint32_t index, uint32_t length, uint32_t size)
{
    uint64_t offset = start + (uint64_t)index * size;
    return index < length && offset < OUT_OF_BOUNDS ? (uint32_t)offset : OUT_OF_BOUNDS;
}

void index_place(Simulation *run, SimulatedPlace *place, const Type *whole, Register index)
{
    place->path = fingerprint(place->path, index);
    if (!tracks_parts(run, place, whole))
        return;
    uint32_t length = simulated_length(run, whole), size = size_in_place(run, place, part_type(whole, 0));
    Register start = at_best(place->offset, place->is_swizzled ? CERTAINTY_NONE : index.certainty);
    if ((!start.offsets && !index.offsets) || run->budget <= 0) {
        place->offset = (Register){NULL, element_offset(start.base, index.base, length, size), start.certainty};
        return;
    }
    uint32_t *table = new_table(run);
    for (uint32_t i = 0; i < run->invocation_count; i++)
        table[i] = element_offset(value_in(start, i), value_in(index, i), length, size);
    place->offset = from_table(run, table, start.certainty);
}

static void select_member(Simulation *run, SimulatedPlace *place, const Type *whole, uint32_t member)
{
    place->path = fingerprint(place->path, exactly(member));
    if (!tracks_parts(run, place, whole))
        return;
    run->budget -= member;
    for (uint32_t i = 0; i < member; i++)
        place->offset.base += size_in_place(run, place, part_type(whole, i));
}

static void select_components(Simulation *run, SimulatedPlace *place, const Expression *swizzle)
{
    SimulatedPlace whole = *place;
    for (uint32_t i = 0; i < swizzle->type->rows; i++) {
        place->components[i] = whole.is_swizzled ? whole.components[swizzle->swizzle[i]] : swizzle->swizzle[i];
        place->path = fingerprint(place->path, exactly(swizzle->swizzle[i]));
    }
    place->is_swizzled = tracks_parts(run, place, swizzle->operands[0]->type);
}

/* A slot gets its registers on first use. Those of a specialization constant, or of an input, are worked out then. */
static RegisterFile *find_slot(Simulation *run, const Variable *variable)
{
    RegisterFile *slot = variable->constness ? map_find(&run->constants, (MapKey){(uintptr_t)variable, 0})
                                             : &(variable->is_global ? run->globals : run->locals)[variable->index];
    if (!slot)
        map_store(run->arena, &run->constants, (MapKey){(uintptr_t)variable, 0}, slot = NEW(run->arena, RegisterFile));
    if (slot->value.count)
        return slot;
    slot->population = variable->is_global ? run->invocation_count : 0;
    slot->value = has_constant_id(variable) ? specialization_constant(run, variable)
                  : variable->constness     ? simulate_expression(run, variable->initializer)
                  : variable->builtin       ? builtin_input(run, variable)
                                            : new_registers(run, count_registers(run, variable->type));
    return slot;
}

static SimulatedPlace locate_root(Simulation *run, const Expression *root)
{
    if (root->kind == EXPRESSION_DEREFERENCE)
        return (SimulatedPlace){IN_OTHER_MEMORY, .path = simulate_expression(run, root->operands[0]).items[0]};
    if (root->kind != EXPRESSION_VARIABLE || root->constness == CONSTNESS_CONSTANT) {
        RegisterFile temporary = {simulate_expression(run, root)};
        return (SimulatedPlace){IN_REGISTERS, .slot = arena_copy(run->arena, &temporary, sizeof temporary)};
    }
    const Variable *variable = root->variable;
    if (!variable->constness && is_shared_by_workgroup(variable, run->linter->context))
        return (SimulatedPlace){IN_SHARED_MEMORY, .shared = variable};
    if (!variable->is_global || variable->constness || variable->storage_class == SpvStorageClassPrivate ||
        (variable->builtin && variable->storage_class == SpvStorageClassInput))
        return (SimulatedPlace){IN_REGISTERS, .slot = find_slot(run, variable)};
    return (SimulatedPlace){IN_OTHER_MEMORY, .path = exactly(variable->index)};
}

static void follow_path(Simulation *run, SimulatedPlace *place, const Expression *access)
{
    if (!is_access(access) || access->constness == CONSTNESS_CONSTANT || !go_deeper(run)) {
        *place = is_access(access) && !access->constness ? (SimulatedPlace){IN_OTHER_MEMORY} : locate_root(run, access);
        return;
    }
    const Expression *whole = access->operands[0];
    follow_path(run, place, whole);
    if (access->kind == EXPRESSION_INDEX)
        index_place(run, place, whole->type, simulate_expression(run, access->operands[1]).items[0]);
    else if (access->kind == EXPRESSION_MEMBER)
        select_member(run, place, whole->type, access->member);
    else
        select_components(run, place, access);
    run->depth--;
}

SimulatedPlace locate_place(Simulation *run, const Expression *expression)
{
    SimulatedPlace place;
    follow_path(run, &place, expression);
    place.expression = expression;
    return place;
}

/* The register that each invocation finds `skipped` after its own offset. */
static Register gather(Simulation *run, Registers all, Register offset, uint32_t skipped)
{
    if (!offset.offsets || run->budget <= 0)
        return offset.base + skipped < all.count ? at_best(all.items[offset.base + skipped], offset.certainty)
                                                 : at_best(exactly(0), CERTAINTY_NONE);
    uint32_t *table = new_table(run);
    Certainty certainty = offset.certainty;
    for (uint32_t i = 0; i < run->invocation_count; i++) {
        uint32_t position = value_in(offset, i) + skipped;
        Register found = position < all.count ? all.items[position] : exactly(0);
        table[i] = value_in(found, i);
        certainty = least_certain(certainty, found.certainty);
    }
    return from_table(run, table, certainty);
}

Registers load_value(Simulation *run, const SimulatedPlace *place)
{
    const Type *type = place->expression->type;
    if (place->home == IN_SHARED_MEMORY)
        return read_shared(run, place, type);
    if (place->home == IN_OTHER_MEMORY)
        return make_up(run, type, place->path);
    if (place->is_inside_fingerprint) {
        Register print = fingerprint(gather(run, place->slot->value, place->offset, 0), place->path);
        return make_up(run, type, is_itemized(run, type) ? at_best(print, CERTAINTY_NONE) : print);
    }
    Registers value = new_registers(run, count_registers(run, type));
    for (uint32_t i = 0; i < value.count; i++)
        value.items[i] = gather(run, place->slot->value, place->offset, place_position(place, i));
    return value;
}

static void store_register(Simulation *run, RegisterFile *slot, uint32_t position, Register value, bool is_fingerprint)
{
    Register *old = &slot->value.items[position];
    *old = run->active.count == slot->population ? value
           : is_fingerprint                      ? fingerprint(value, *old)
                                                 : blend(run, run->active, value, *old);
}

void store_in_slot(Simulation *run, RegisterFile *slot, const Type *type, Registers value)
{
    for (uint32_t i = 0; i < value.count && i < slot->value.count; i++)
        store_register(run, slot, i, value.items[i], !is_itemized(run, type));
}

void store_value(Simulation *run, const SimulatedPlace *place, Registers value)
{
    const Type *type = place->expression->type;
    if (place->home == IN_SHARED_MEMORY)
        write_shared(run, place, type, value);
    if (place->home != IN_REGISTERS)
        return;
    Registers all = place->slot->value;
    Register offset = place->offset;
    PUSH(run->arena, &run->written, place->slot);
    if (offset.offsets || offset.certainty == CERTAINTY_NONE || offset.base >= all.count) {
        for (uint32_t i = 0; i < all.count; i++)
            all.items[i].certainty = CERTAINTY_NONE;
    } else if (place->is_inside_fingerprint) {
        all.items[offset.base] = fingerprint_all(fingerprint(all.items[offset.base], place->path), value);
    } else {
        for (uint32_t i = 0; i < value.count && offset.base + place_position(place, i) < all.count; i++)
            store_register(run, place->slot, offset.base + place_position(place, i), value.items[i],
                           !is_itemized(run, type));
    }
}

void declare_slot(Simulation *run, RegisterFile *slot, const Type *type, Registers value)
{
    *slot = (RegisterFile){new_registers(run, count_registers(run, type)), run->active.count};
    store_in_slot(run, slot, type, value);
}
