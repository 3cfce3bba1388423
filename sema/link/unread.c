#include "sema/link/unread.h"

#include "sema/interface/stage_variable.h"
#include "sema/program/walk.h"

static bool note_global(void *user, Expression **slot)
{
    bool *is_used = user;
    if ((*slot)->kind == EXPRESSION_VARIABLE && (*slot)->variable->is_global)
        is_used[(*slot)->variable->index] = true;
    return true;
}

const bool *find_used_globals(const Unit *unit)
{
    bool *is_used = NEW_ARRAY(unit->arena, bool, unit->program.globals.count);
    visit_program(unit->arena, &unit->program, note_global, is_used);
    return is_used;
}

static Qualifiers private_qualifiers(const Qualifiers *qualifiers)
{
    return (Qualifiers){.words = qualifiers->words & QUALIFIER_BIT(precise), .precision = qualifiers->precision};
}

static void make_private(Variable *variable)
{
    Structure *block = block_of(variable->type);
    variable->storage_class = SpvStorageClassPrivate;
    variable->qualifiers = private_qualifiers(&variable->qualifiers);
    *variable->assigned = (Assigned){0};
    if (!block)
        return;
    block->is_block = false;
    block->qualifiers = private_qualifiers(&block->qualifiers);
    FOR_EACH(member, &block->members) {
        member->qualifiers = private_qualifiers(&member->qualifiers);
        member->location = (Assignment){0};
    }
}

static bool is_captured(const Variable *output)
{
    const Structure *block = block_of(output->type);
    for (uint32_t i = 0; block && i < block->members.count; i++)
        if (block->members.items[i].offset.is_set)
            return true;
    return output->assigned->offset.is_set;
}

/* 8-bit and 16-bit variables stay, since the shader may have only the storage capability, which excludes Private. */
static bool is_removable(const Variable *variable)
{
    return !variable->builtin && !variable->is_kept && !variable->qualifiers.annotations && !is_captured(variable) &&
           !(variable->type->contains & (CONTAINS_8_BIT | CONTAINS_16_BIT));
}

static void trim_boundary(Unit *producer, const Locations *outputs, Unit *consumer, const Locations *inputs)
{
    const bool *is_read = find_used_globals(consumer);
    bool *is_needed = NEW_ARRAY(producer->arena, bool, producer->program.globals.count);
    FOR_EACH(entry, &inputs->inputs) {
        const LocationSlot *input = *entry, *output = output_slot(outputs, input->location);
        for (uint32_t i = 0; output && i < COMPONENTS; i++)
            if (input->components[i] && output->components[i] &&
                (is_read[input->components[i]->variable->index] || !is_removable(input->components[i]->variable)))
                is_needed[output->components[i]->variable->index] = true;
    }
    /* The invocations of a tessellation control shader may read one another's outputs. */
    FOR_EACH(entry, &producer->stage.interface)
        if (is_output(*entry) && is_removable(*entry) && !is_needed[(*entry)->index] &&
            !(producer->language.stage == STAGE_TESS_CONTROL && (*entry)->is_used))
            make_private(*entry);
    FOR_EACH(entry, &consumer->stage.interface)
        if ((*entry)->storage_class == SpvStorageClassInput && is_removable(*entry) && !is_read[(*entry)->index])
            make_private(*entry);
}

void remove_unread_outputs(const Pipeline *pipeline, const Locations *locations)
{
    for (uint32_t i = 0; i < pipeline->units.count; i++)
        if (feeds_next(pipeline, i))
            trim_boundary(pipeline->units.items[i], &locations[i], pipeline->units.items[i + 1], &locations[i + 1]);
}
