#include "sema/link/interfaces.h"

#include "sema/declarations/agreement.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/stage_variable.h"
#include "sema/link/unread.h"

/* By name */

static MapKey name_key(const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    return (MapKey){(block ? block->name : variable->name)->id, block != NULL};
}

static Variable per_vertex(Unit *unit, const Variable *variable)
{
    Variable element = *variable;
    element.type = type_per_vertex(enter_unit(unit)->context, variable);
    return element;
}

static bool have_different_locations(const Variable *output, const Variable *input)
{
    Assignment first = as_written(&output->qualifiers, LAYOUT_location),
               second = as_written(&input->qualifiers, LAYOUT_location);
    return first.is_set && second.is_set && first.value != second.value;
}

static const Member *member_named(const Structure *block, const Name *name)
{
    FOR_EACH(member, &block->members)
        if (member->name == name)
            return member;
    return NULL;
}

/* GLSL 4.60, 7.1.7: compares a built-in input with the member of that name in the previous stage's gl_PerVertex. The
 * input is given by name and type, since in a fragment shader it is a variable and not a block member. */
static void match_builtin(Context *context, const Variable *block, const Name *name, const Type *type, Range range,
                          bool is_used)
{
    const Member *member = member_named(block_of(block->type), name);
    if (member && type->kind == TYPE_ARRAY && (is_used || is_unsized(type)))
        check_type_agreement(context, name->text, member->type, member->range, type, range);
    else if (!member && is_used && block->qualifiers.syntax)
        report_difference(context, name->text, range, "is read", block->range, "is left out of 'gl_PerVertex'");
}

static bool has_members_of(Context *context, const Variable *variable, const Variable *other)
{
    FOR_EACH(member, &block_of(other->type)->members) {
        if (member_named(block_of(variable->type), member->name))
            continue;
        report_link_error(context, variable->range,
                          "this 'gl_PerVertex' lacks '%s', which the %s stage has: redeclare the block alike in both",
                          member->name->text, is_output(other) ? "previous" : "next");
        report_note(context, other->range,
                    other->qualifiers.syntax ? "the other declaration is here"
                                             : "this uses the block as it is built in");
        return false;
    }
    return true;
}

/* GLSL 4.60, 7.1.7: if a stage redeclares gl_PerVertex, the adjacent stage must redeclare it alike, or not use it. */
static bool match_redeclarations(Context *context, const Variable *output, const Variable *input)
{
    if ((!output->qualifiers.syntax && !input->qualifiers.syntax) || (!output->qualifiers.syntax && !output->is_used) ||
        (!input->qualifiers.syntax && !input->is_used))
        return true;
    return has_members_of(context, input, output) && has_members_of(context, output, input);
}

static void match_builtins(Context *context, const Map *outputs, const Variable *input)
{
    const Structure *block = block_of(input->type);
    const Variable *output = map_find(outputs, (MapKey){intern(context, "gl_PerVertex")->id, true});
    bool is_strict = output && block && block->name == block_of(output->type)->name && context->options.pedantic;
    if (is_strict && !match_redeclarations(context, output, input))
        return;
    if (output && block)
        FOR_EACH(member, &block->members)
            match_builtin(context, output, member->name, member->type, member->range,
                          member->is_used || (is_strict && input->qualifiers.syntax));
    else if (output &&
             (is_builtin_variable(input, SpvBuiltInClipDistance) || is_builtin_variable(input, SpvBuiltInCullDistance)))
        match_builtin(context, output, input->name, input->type, input->range, input->is_used);
}

static void match_boundary(Unit *producer, Unit *consumer, Map *peers)
{
    Context *context = producer->context;
    Map outputs = {0};
    FOR_EACH(entry, &producer->stage.interface)
        if (is_output(*entry))
            map_store(context->arena, &outputs, name_key(*entry), *entry);
    FOR_EACH(entry, &consumer->stage.interface) {
        Variable *input = *entry, *output = is_output(input) ? NULL : map_find(&outputs, name_key(input));
        if (input->builtin && !is_output(input))
            match_builtins(context, &outputs, input);
        if (!output || input->builtin)
            continue;
        map_store(context->arena, peers, (MapKey){(uintptr_t)input, 0}, output);
        map_store(context->arena, peers, (MapKey){(uintptr_t)output, 0}, input);
        Variable written = per_vertex(producer, output), read = per_vertex(consumer, input);
        if (!have_different_locations(output, input))
            check_agreement(context, AS_OUTPUT_AND_INPUT, &written, &read);
    }
}

void match_interfaces(const Pipeline *pipeline, Map *peers)
{
    for (uint32_t i = 0; i < pipeline->units.count; i++)
        if (feeds_next(pipeline, i))
            match_boundary(pipeline->units.items[i], pipeline->units.items[i + 1], peers);
}

/* By location */

typedef struct {
    Context *context;
    const char *producer; /* as in "the vertex shader" */
    const Locations *outputs;
    const Map *peers;
    const bool *is_read; /* by the index of the consumer's global */
} Boundary;

/* Each report_* function below returns whether it has reported a diagnostic. */

static bool report_unsupplied(const Boundary *boundary, const Occupant *input, uint32_t location)
{
    Context *context = boundary->context;
    const Variable *peer = peer_of(boundary->peers, input->variable);
    if (peer) {
        report_link_error(context, input->range, "'%s' is at location %u here, but elsewhere in the %s shader",
                          input->name, location, boundary->producer);
        report_note(context, peer->range, "give this output the same location");
        return true;
    }
    /* GLSL 4.60, 4.3.4 makes reading an input that has no output an error. By default it is a warning, since glslang
     * checks only under --validate-io, and the value is merely undefined. */
    if (boundary->is_read[input->variable->index])
        (context->options.require_outputs || context->options.pedantic ? report_link_error : report_warning)(
            context, input->range, "'%s' is read, but the %s shader has no output of its name or at its location, %u",
            input->name, boundary->producer, location);
    return boundary->is_read[input->variable->index];
}

static bool report_mismatch(const Boundary *boundary, const Occupant *input, const Occupant *output, uint32_t location,
                            const char *here, const char *there)
{
    report_link_error(boundary->context, input->range,
                      "at location %u the input '%s' is %s, but the %s shader's output is %s", location, input->name,
                      here, boundary->producer, there);
    report_note(boundary->context, output->range, "the output '%s' is here", output->name);
    return true;
}

/* Compares 'patch' and the per-primitive qualifiers. GLSL 4.20, 4.5 and ESSL 3.20, 9.2.2 require interpolation to match
 * too. In later versions, as in drivers, only the input's interpolation counts. */
static bool report_qualifiers(const Boundary *boundary, const Occupant *input, const Occupant *output,
                              uint32_t location)
{
    Context *context = boundary->context;
    QualifierSet compared = QUALIFIER_BIT(patch) | QUALIFIERS_per_primitive;
    if (!is_available(context, FEATURE_unmatched_interpolation, 0))
        compared |= QUALIFIER_BIT(flat) | QUALIFIER_BIT(noperspective);
    QualifierSet different = (input->interpolation ^ output->interpolation) & compared;
    if (!different)
        return false;
    const char *word = arena_format(context->arena, "not '%s'", qualifier_name(first_qualifier(different)));
    bool is_input = input->interpolation >> first_qualifier(different) & 1;
    const char *has = word + strlen("not ");
    return report_mismatch(boundary, input, output, location, is_input ? has : word, is_input ? word : has);
}

/* The first of the input's components that some output writes, or COMPONENTS if there is none. */
static uint32_t first_supplied(const LocationSlot *inputs, const Occupant *input, const LocationSlot *outputs)
{
    for (uint32_t i = 0; outputs && i < COMPONENTS; i++)
        if (inputs->components[i] == input && inputs->types[i] && outputs->types[i])
            return i;
    return COMPONENTS;
}

/* An output may have more components than the input takes. */
static bool report_component(const Boundary *boundary, const LocationSlot *slot, uint32_t component)
{
    Context *context = boundary->context;
    const LocationSlot *outputs = output_slot(boundary->outputs, slot->location);
    const Occupant *input = slot->components[component];
    uint32_t first = first_supplied(slot, input, outputs);
    if (first == COMPONENTS)
        return report_unsupplied(boundary, input, slot->location);
    const Type *type = slot->types[component], *supplied = outputs->types[component];
    if (supplied && supplied->scalar == type->scalar)
        return report_qualifiers(boundary, input, outputs->components[component], slot->location);
    uint32_t nearest = supplied ? component : first;
    return report_mismatch(boundary, input, outputs->components[nearest], slot->location,
                           arena_format(context->arena, "'%s'", type_name(context, type)),
                           arena_format(context->arena, "'%s'", type_name(context, outputs->types[nearest])));
}

static void check_boundary(const Boundary *boundary, const Locations *inputs)
{
    Map reported = {0};
    FOR_EACH(entry, &inputs->inputs)
        for (uint32_t i = 0; i < COMPONENTS; i++) {
            const Occupant *input = (*entry)->components[i];
            if ((*entry)->types[i] && !map_find(&reported, (MapKey){input->variable->index, 0}) &&
                report_component(boundary, *entry, i))
                map_store(boundary->context->arena, &reported, (MapKey){input->variable->index, 0}, input->variable);
        }
}

void check_interfaces(const Pipeline *pipeline, const Locations *locations, const Map *peers)
{
    for (uint32_t i = 0; i < pipeline->units.count; i++) {
        if (!feeds_next(pipeline, i))
            continue;
        const Unit *producer = pipeline->units.items[i], *consumer = enter_unit(pipeline->units.items[i + 1]);
        Boundary boundary = {pipeline->context, stage_description(producer->language.stage), &locations[i], peers,
                             find_used_globals(consumer)};
        check_boundary(&boundary, &locations[i + 1]);
    }
}
