#include "sema/link/resources.h"

#include "sema/declarations/agreement.h"
#include "sema/link/bindings.h"
#include "sema/link/unread.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/resources/storage.h"

static bool is_resource(const Variable *variable)
{
    Qualifier storage = variable->qualifiers.storage;
    /* Each stage of a ray pipeline has a shader record of its own. */
    return (storage == QUALIFIER_uniform || storage == QUALIFIER_buffer) && !variable->builtin &&
           !is_overlay(variable) && variable->storage_class != SpvStorageClassShaderRecordBufferKHR;
}

MapKey resource_key(const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    return (MapKey){(uint64_t)(block ? block->name : variable->name)->id << 32 |
                        (block ? variable->qualifiers.storage : 0),
                    as_written(&variable->qualifiers, LAYOUT_set).value};
}

static bool agree_on_precision(Context *context, const Member *earlier, const Member *later);

static bool agree_on_member_precisions(Context *context, const Type *earlier, const Type *later)
{
    earlier = without_arrays(earlier);
    later = without_arrays(later);
    for (uint32_t i = 0; earlier != later && later->kind == TYPE_STRUCT && i < part_count(later); i++)
        if (!agree_on_precision(context, &earlier->structure->members.items[i], &later->structure->members.items[i]))
            return false;
    return true;
}

/* The two members must have the same type. */
static bool agree_on_precision(Context *context, const Member *earlier, const Member *later)
{
    static const char names[][16] = {
        [PRECISION_LOW] = "is 'lowp'", [PRECISION_MEDIUM] = "is 'mediump'", [PRECISION_HIGH] = "is 'highp'"};
    Precision here = later->qualifiers.precision, there = earlier->qualifiers.precision;
    if (here && there && here != there)
        return report_difference(context, later->name->text, later->range, names[here], earlier->range,
                                 names[there] + strlen("is "));
    return !context->options.without_spirv || agree_on_member_precisions(context, earlier->type, later->type);
}

/* Compares the precisions of one uniform in two stages. For an OpenGL driver, ESSL 3.20, 9.2.1 compares all uniforms
 * and ESSL 1.00, 4.5.3 only the used ones; block members are compared only in WebGL 2. For SPIR-V it is enough that a
 * uniform which is not a descriptor, and which both stages use, has the same precision in both. */
static void check_precision(Context *context, const Variable *earlier, const Variable *later)
{
    bool is_for_driver = context->options.without_spirv;
    if (!(earlier->is_used && later->is_used) && !(is_for_driver && context->version >= 300))
        return;
    if (is_for_driver ? !block_of(later->type) || context->version == 300 : !is_descriptor(later))
        agree_on_precision(context, &(Member){earlier->name, earlier->range, earlier->type, earlier->qualifiers},
                           &(Member){later->name, later->range, later->type, later->qualifiers});
}

static bool is_all_es(const Pipeline *pipeline)
{
    FOR_EACH(unit, &pipeline->units)
        if ((*unit)->language.profile != PROFILE_ES)
            return false;
    return true;
}

static void claim_global_name(Context *context, Map *owners, const Name *name, Range range, Variable *variable)
{
    MapKey key = {name->id, as_written(&variable->qualifiers, LAYOUT_set).value};
    const Variable *owner = map_find(owners, key);
    if (owner) {
        report_link_error(context, range, "another stage already has a uniform or buffer variable '%s': rename one",
                          name->text);
        report_note(context, owner->range, owner->name ? "it is declared here" : "it is a member of this block");
    }
    map_store(context->arena, owners, key, variable);
}

/* GLSL 4.60, 4.3.9: the members of a block without an instance name are global names too. */
static void claim_global_names(Context *context, Map *owners, Variable *variable)
{
    const Structure *block = block_of(variable->type);
    if (!block)
        claim_global_name(context, owners, variable->name, variable->range, variable);
    for (uint32_t i = 0; block && !variable->name && i < block->members.count; i++)
        claim_global_name(context, owners, block->members.items[i].name, block->members.items[i].range, variable);
}

typedef struct {
    const Variable *first, *later;
} Match;

void match_resources(const Pipeline *pipeline)
{
    Context *context = pipeline->context;
    Map firsts = {0}, owners = {0};
    VECTOR(Match) matches = {0};
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals) {
            if (!is_resource(*entry))
                continue;
            const Variable *first = map_find(&firsts, resource_key(*entry));
            if (!first) {
                map_store(context->arena, &firsts, resource_key(*entry), *entry);
                claim_global_names(context, &owners, *entry);
            } else if (check_agreement(context, AS_RESOURCES, first, *entry)) {
                if (is_all_es(pipeline))
                    check_precision(context, first, *entry);
                PUSH(context->arena, &matches, (Match){first, *entry});
            }
        }
    /* The first declaration has now collected every array size. A second comparison copies the sizes to the others. */
    FOR_EACH(match, &matches)
        if (!context->error_count)
            check_agreement(context, AS_RESOURCES, match->first, match->later);
}

typedef struct {
    const Unit *unit;
    const Variable *variable;
} BindingOwner;

static void check_binding(Map *owners, const Unit *unit, const Variable *variable)
{
    const Assigned *assigned = variable->assigned;
    MapKey key = descriptor_key(unit, variable);
    const BindingOwner *owner = map_find(owners, key);
    if (!owner) {
        map_store(unit->arena, owners, key,
                  arena_copy(unit->arena, &(BindingOwner){unit, variable}, sizeof(BindingOwner)));
    } else if (owner->unit != unit && descriptor_family(owner->variable) != descriptor_family(variable)) {
        report_link_error(unit->context, variable->range,
                          "'%s' has binding %u of set %u, where the %s shader has another kind of resource: move one",
                          interface_name(variable), assigned->binding.value, assigned->set.value,
                          stage_description(owner->unit->language.stage));
        report_note(unit->context, owner->variable->range, "'%s' has that binding", interface_name(owner->variable));
    }
}

void check_shared_bindings(const Pipeline *pipeline)
{
    const Options *options = &pipeline->context->options;
    if (options->client == CLIENT_OPENGL || options->bindings_by_kind) /* each kind is then numbered apart */
        return;
    Map owners = {0};
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals)
            if ((*entry)->is_used && (*entry)->assigned->binding.is_set)
                check_binding(&owners, *unit, *entry);
}

/* Unsized arrays are spared: bindless shaders alias them on purpose, over mutable descriptors. */
void warn_of_binding_conflicts(const Unit *unit)
{
    Context *context = unit->context;
    if (context->options.client == CLIENT_OPENGL || context->options.bindings_by_kind || context->options.without_spirv)
        return;
    const bool *is_used = find_used_globals(unit);
    Map owners = {0};
    FOR_EACH(entry, &unit->program.globals) {
        const Variable *variable = *entry;
        if (!is_used[variable->index] || !variable->assigned->binding.is_set || variable->is_runtime_sized ||
            (variable->type->kind == TYPE_ARRAY && variable->type->open))
            continue;
        const Variable *owner = map_find(&owners, descriptor_key(unit, variable));
        if (!owner)
            map_store(unit->arena, &owners, descriptor_key(unit, variable), *entry);
        else if (descriptor_family(owner) != descriptor_family(variable) &&
                 report_advice(context, WARNING_BINDING_CONFLICT, variable->range,
                               "'%s' has binding %u of set %u, as another kind of resource does",
                               interface_name(variable), variable->assigned->binding.value,
                               variable->assigned->set.value))
            report_note(context, owner->range, "'%s' has that binding: move one of them", interface_name(owner));
    }
}
