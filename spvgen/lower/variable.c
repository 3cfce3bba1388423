#include "spvgen/lower/variable.h"

#include "base/limit.h"
#include "spvgen/analysis/promotion.h"
#include "spvgen/debug/debug.h"
#include "spvgen/extensions/spirv_intrinsics.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/type.h"

static bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

uint32_t slots_before(const Type *type, uint32_t part)
{
    if (type->kind == TYPE_ARRAY)
        return part * slot_count(type->element);
    uint32_t count = 0;
    for (uint32_t i = 0; i < part; i++)
        count += slot_count(part_type(type, i));
    return count;
}

uint32_t slot_count(const Type *type)
{
    return is_aggregate(type) ? slots_before(type, part_count(type)) : 1;
}

static void add_slot(Emitter *emitter, const Variable *variable, const Type *type, const uint32_t *path, uint32_t depth)
{
    SlotIndex slot = new_slot(&emitter->ssa, type_id(emitter, type));
    emitter->ssa.slots.items[slot].label = note_part(emitter->builder, variable, path, depth);
}

static void add_slots(Emitter *emitter, const Variable *variable, const Type *type, uint32_t *path, uint32_t depth)
{
    if (!is_aggregate(type))
        add_slot(emitter, variable, type, path, depth);
    for (uint32_t i = 0; is_aggregate(type) && i < part_count(type); i++) {
        path[depth] = i;
        add_slots(emitter, variable, part_type(type, i), path, depth + 1);
    }
}

static Id read_parts(Emitter *emitter, const Type *type, SlotIndex *next)
{
    if (!is_aggregate(type))
        return read_slot(&emitter->ssa, (*next)++);
    Id *parts = arena_reserve(emitter->arena, part_count(type) * sizeof(Id));
    for (uint32_t i = 0; i < part_count(type); i++)
        parts[i] = read_parts(emitter, part_type(type, i), next);
    return emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, type), parts, part_count(type));
}

static void write_parts(Emitter *emitter, const Type *type, SlotIndex *next, Id value)
{
    if (!is_aggregate(type))
        write_slot(&emitter->ssa, (*next)++, value);
    for (uint32_t i = 0; is_aggregate(type) && i < part_count(type); i++)
        write_parts(emitter, part_type(type, i), next, emit_extract(emitter->builder, value, i));
}

Id read_split(Emitter *emitter, const Type *type, SlotIndex first)
{
    return read_parts(emitter, type, &first);
}

void write_split(Emitter *emitter, const Type *type, SlotIndex first, Id value)
{
    write_parts(emitter, type, &first, value);
}

/* A variable that is only ever given a whole value gains nothing from being split. */
static Home promote(Emitter *emitter, const Variable *variable)
{
    const Type *type = variable->type;
    Builder *builder = emitter->builder;
    bool outer = builder->relaxed;
    bool splits = emitter->plan->splits_aggregates && is_aggregate(type) && variable->is_assigned;
    Home home = {splits ? HOME_SPLIT : HOME_SLOT, emitter->ssa.slots.count};
    builder->relaxed = is_relaxed(variable->qualifiers.precision);
    uint32_t path[LIMIT_TYPE_DEPTH];
    if (splits)
        add_slots(emitter, variable, type, path, 0);
    else
        add_slot(emitter, variable, type, NULL, 0);
    builder->relaxed = outer;
    return home;
}

Id new_temporary(Emitter *emitter, const Variable *variable)
{
    const Type *type = variable->type;
    Id pointer = new_local(emitter->builder, type_id(emitter, type), 0);
    need_storage_capabilities(emitter, pointer, type, SpvStorageClassFunction);
    if (without_arrays(type)->kind == TYPE_REFERENCE)
        decorate(emitter->module, pointer,
                 OPERANDS(HAS_QUALIFIER(&variable->qualifiers, restrict) ? SpvDecorationRestrictPointer
                                                                         : SpvDecorationAliasedPointer));
    return pointer;
}

/* A handle such as a ray query is private, as with glslang, because spirv-cross long knew no other kind. No function
 * recurses. */
static Id new_variable(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    if (!has_trait(variable->type, TRAIT_local))
        return new_temporary(emitter, variable);
    Id pointer = pointer_type_id(module, SpvStorageClassPrivate, type_id(emitter, variable->type));
    Instruction *global =
        add_instruction(module, &module->globals, SpvOpVariable, pointer, OPERANDS(SpvStorageClassPrivate));
    global->effect = EFFECT_OBSERVES;
    return global->id;
}

void declare_local(Emitter *emitter, const Variable *variable)
{
    Home *home = &emitter->frame->homes[variable->index];
    if (is_promotable(emitter->context, variable, emitter->frame->usage->addresses[variable->index]) &&
        !(emitter->frame->is_crowded && variable->is_assigned)) {
        *home = promote(emitter, variable);
        return;
    }
    bool is_new = home->kind == HOME_NONE; /* the trips of an unrolled loop share it */
    if (is_new)
        *home = (Home){HOME_MEMORY, new_variable(emitter, variable)};
    note_local(emitter->builder, variable, home->where);
    if (!is_new)
        return;
    apply_spirv_decorations(emitter, home->where, &variable->qualifiers);
    if (variable->name)
        name_id(emitter->module, home->where, variable->name->text);
    if (is_relaxed(variable->qualifiers.precision))
        definition(emitter->module, home->where)->flags |= FLAG_RELAXED;
}

void initialize_local(Emitter *emitter, const Variable *variable, Id value)
{
    if (!variable->spans_cases)
        declare_local(emitter, variable);
    if (!value)
        return;
    Place place = variable_place(emitter, variable);
    store_place(emitter, &place, value);
}

void promote_globals(Emitter *emitter)
{
    const InliningPlan *plan = emitter->plan->inlining;
    for (uint32_t i = 0; plan && !emitter->frame->is_crowded && i < plan->candidate_count; i++) {
        const Variable *variable = plan->candidates[i];
        if (!(plan->promoted >> i & 1))
            continue;
        emitter->global_homes[i] = promote(emitter, variable);
        if (!variable->initializer || !is_static_initializer(variable->initializer))
            continue;
        Place place = variable_place(emitter, variable);
        store_place(emitter, &place, lower_value(emitter, variable->initializer));
    }
}

Home find_home(const Emitter *emitter, const Variable *variable)
{
    if (!variable->is_global)
        return emitter->frame->homes[variable->index];
    uint32_t number = emitter->plan->inlining ? emitter->plan->inlining->candidate_numbers[variable->index] : 0;
    return number ? emitter->global_homes[number - 1] : (Home){HOME_NONE, 0};
}

static void add_variable_phis(Emitter *emitter, LoopPhis *phis, const Variable *variable, Id entered_from)
{
    Home home = find_home(emitter, variable);
    if ((home.kind != HOME_SLOT && home.kind != HOME_SPLIT) ||
        !add_loop_phi(&emitter->ssa, phis, home.where, entered_from))
        return;
    for (uint32_t i = 1, count = home.kind == HOME_SPLIT ? slot_count(variable->type) : 1; i < count; i++)
        add_loop_phi(&emitter->ssa, phis, home.where + i, entered_from);
}

LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from)
{
    LoopPhis phis = {0};
    const FunctionUsage *usage = emitter->frame->usage;
    for (uint32_t i = usage->loops[loop->loop.index].first; i < usage->loops[loop->loop.index].end; i++)
        add_variable_phis(emitter, &phis, usage->writes.items[i], entered_from);
    for (GlobalSet set = emitter->plan->inlining ? globals_written_by_calls(emitter->plan->inlining, loop) : 0; set;
         set &= set - 1)
        add_variable_phis(emitter, &phis, emitter->plan->inlining->candidates[lowest_bit(set)], entered_from);
    return phis;
}

Frame new_frame(Emitter *emitter, const Function *function)
{
    const FunctionUsage *usage = &emitter->plan->usage.functions[function->index];
    return (Frame){.function = function,
                   .usage = usage,
                   .homes = NEW_ARRAY(emitter->arena, Home, function->locals.count),
                   .is_crowded = is_crowded(function, usage)};
}
