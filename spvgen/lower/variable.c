#include "spvgen/lower/variable.h"

#include "spvgen/analysis/promotable.h"
#include "spvgen/debug/debug.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"

/* A function may need a phi operand for each variable on each edge. Past this many, its variables start in memory. */
enum { MOST_PHI_OPERANDS = 1 << 20 };

Id new_temporary(Emitter *emitter, const Type *type, const Qualifiers *qualifiers)
{
    Id pointer = new_local(emitter->builder, type_id(emitter, type), 0);
    need_storage_capabilities(emitter, pointer, type, SpvStorageClassFunction);
    if (without_arrays(type)->kind == TYPE_REFERENCE)
        decorate(emitter->module, pointer,
                 OPERANDS(qualifiers && HAS_QUALIFIER(qualifiers, restrict) ? SpvDecorationRestrictPointer
                                                                            : SpvDecorationAliasedPointer));
    if (qualifiers && is_relaxed(qualifiers->precision))
        relax(emitter->module, definition(emitter->module, pointer));
    return pointer;
}

/* A local handle such as a ray query is Private, as with glslang, because older spirv-cross supports nothing else. That
 * is safe because GLSL has no recursion. */
static Id new_variable(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    if (!has_trait(variable->type, TRAIT_local))
        return new_temporary(emitter, variable->type, &variable->qualifiers);
    Id pointer = pointer_type_id(module, SpvStorageClassPrivate, type_id(emitter, variable->type));
    Instruction *global =
        add_instruction(module, &module->globals, SpvOpVariable, pointer, OPERANDS(SpvStorageClassPrivate));
    global->effect = EFFECT_OBSERVES;
    return global->id;
}

/* Allocates the variable's memory once, so that all iterations of an unrolled loop share it. */
static void provide_memory(Emitter *emitter, const Variable *variable, Home *home)
{
    if (home->memory)
        return;
    home->memory = new_variable(emitter, variable);
    if (variable->name)
        name_id(emitter->module, home->memory, variable->name->text);
    apply_annotations(emitter, home->memory, &variable->qualifiers);
    if (variable->qualifiers.annotations)
        definition(emitter->module, home->memory)->effect = EFFECT_ACTS;
}

uint8_t addresses_of(const Emitter *emitter, const Variable *variable)
{
    if (!emitter->usage.functions)
        return 0;
    return (variable->is_global ? emitter->usage.addresses : emitter->frame->usage->addresses)[variable->index];
}

bool can_assign_slot(const Emitter *emitter, const Type *type)
{
    return emitter->promotes && !emitter->frame->has_too_many_phis && !is_aggregate(type);
}

static bool can_be_slot(const Emitter *emitter, const Variable *variable, uint8_t addresses)
{
    if (variable->qualifiers.annotations || addresses & ADDRESS_FOR_ARGUMENT || !can_be_ssa_value(variable->type))
        return false;
    return !variable->is_assigned || (!addresses && can_assign_slot(emitter, variable->type));
}

void declare_local(Emitter *emitter, const Variable *variable)
{
    Builder *builder = emitter->builder;
    Home *home = &emitter->frame->homes[variable->index];
    uint8_t addresses = addresses_of(emitter, variable);
    if (!emitter->promotes || !can_be_slot(emitter, variable, addresses)) {
        provide_memory(emitter, variable, home);
        home->kind = HOME_MEMORY;
        note_local(builder, variable, home->memory);
        return;
    }
    if (addresses)
        provide_memory(emitter, variable, home);
    home->kind = HOME_SLOT;
    home->slot = new_slot(&emitter->ssa, type_id(emitter, variable->type));
    Slot *slot = &emitter->ssa.slots.items[home->slot];
    slot->relaxed = is_relaxed(variable->qualifiers.precision);
    slot->label = note_part(builder, variable, NULL, 0);
}

void initialize_local(Emitter *emitter, const Variable *variable, Id value)
{
    if (!variable->spans_cases)
        declare_local(emitter, variable);
    if (!value)
        return;
    Place place = variable_place(emitter, variable);
    store_place(emitter, &place, value);
    const Home *home = &emitter->frame->homes[variable->index];
    if (home->kind != HOME_SLOT || !home->memory)
        return;
    place = memory_place(emitter, variable->type, home->memory);
    store_place(emitter, &place, value);
}

void bind_parameter(Emitter *emitter, const Variable *parameter, Id argument, bool is_value)
{
    const Module *module = emitter->module;
    is_value |= definition(module, type_of(module, argument))->opcode != SpvOpTypePointer; /* see is_handle_by_value */
    emitter->frame->homes[parameter->index] =
        is_value ? (Home){HOME_VALUE, .value = argument} : (Home){HOME_MEMORY, .memory = argument};
}

bool is_unchanging_global(const Emitter *emitter, const Variable *variable)
{
    return emitter->promotes && variable->storage_class == SpvStorageClassPrivate && !variable->is_assigned &&
           variable->initializer && variable->initializer->constness == CONSTNESS_CONSTANT &&
           is_numeric(variable->type) && !variable->qualifiers.annotations && !addresses_of(emitter, variable) &&
           !is_library(emitter->program);
}

LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from)
{
    LoopPhis phis = {0};
    if (!emitter->promotes)
        return phis;
    const FunctionUsage *usage = emitter->frame->usage;
    const LoopUsage *span = &usage->loops[loop->loop.index];
    for (uint32_t i = span->first_write; i < span->end_write; i++) {
        uint32_t local = usage->writes.items[i]->index;
        if (local < span->first_local && emitter->frame->homes[local].kind == HOME_SLOT)
            add_loop_phi(&emitter->ssa, &phis, emitter->frame->homes[local].slot, entered_from);
    }
    return phis;
}

Frame new_frame(Emitter *emitter, const Function *function)
{
    Frame frame = {.function = function, .homes = NEW_ARRAY(emitter->arena, Home, function->locals.count)};
    emitter->module->cost += function->locals.count;
    if (!emitter->usage.functions)
        return frame;
    const FunctionUsage *usage = frame.usage = &emitter->usage.functions[function->index];
    uint64_t variables = function->locals.count < usage->writes.count ? function->locals.count : usage->writes.count;
    frame.has_too_many_phis = usage->edges > MOST_PHI_EDGES || variables * usage->edges > MOST_PHI_OPERANDS;
    return frame;
}
