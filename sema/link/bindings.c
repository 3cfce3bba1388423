#include "sema/link/bindings.h"

#include "sema/analyzer/limit.h"
#include "sema/link/resources.h"
#include "sema/program/memory_layout.h"
#include "sema/resources/storage.h"

/* An OpenGL array takes a binding for each element. No implementation has more than this. */
enum { MOST_OPENGL_BINDINGS = 1024 };

typedef struct {
    Map taken; /* maps a binding in use to a later binding; all those in between are in use too */
    Map bound; /* the first Variable of each resource */
    bool has_several_stages;
} Binder;

BindingKind binding_kind(const Variable *variable)
{
    static const BindingKind image_kinds[] = {
        [IMAGE_COMBINED] = BINDING_COMBINED_SAMPLER,
        [IMAGE_TEXTURE] = BINDING_TEXTURE,
        [IMAGE_STORAGE] = BINDING_IMAGE,
        [IMAGE_SUBPASS] = BINDING_TEXTURE,
        [IMAGE_ATTACHMENT] = BINDING_TEXTURE,
    };
    const Type *type = without_arrays(variable->type);
    if (block_of(type))
        return variable->qualifiers.storage == QUALIFIER_buffer ? BINDING_BUFFER_BLOCK : BINDING_UNIFORM_BLOCK;
    if (type->kind == TYPE_IMAGE)
        return image_kinds[type->image.role];
    return type->kind == TYPE_STRUCT ? BINDING_COMBINED_SAMPLER : type->descriptor;
}

/* Vulkan, "Shader Resource and Descriptor Type Correspondence": one combined descriptor serves all of these three. */
BindingKind descriptor_family(const Variable *variable)
{
    BindingKind kind = binding_kind(variable);
    return kind == BINDING_SAMPLER || kind == BINDING_TEXTURE ? BINDING_COMBINED_SAMPLER : kind;
}

/* One command may compile graphics, compute and ray tracing stages together, and their bindings cannot collide. */
MapKey descriptor_key(const Unit *unit, const Variable *variable)
{
    Stage stage = unit->language.stage;
    return (MapKey){(uint64_t)variable->assigned->set.value << 32 | variable->assigned->binding.value,
                    stage == STAGE_COMPUTE          ? 1
                    : stage >= STAGE_RAY_GENERATION ? 2
                                                    : 0};
}

/* The number that the options add to this resource's binding. A base for its own set overrides one for all sets. */
static uint32_t binding_base(const Unit *unit, const Variable *variable)
{
    const Options *options = &unit->context->options;
    const BindingBase *chosen = NULL;
    for (size_t i = 0; i < options->binding_base_count; i++) {
        const BindingBase *base = &options->binding_bases[i];
        if (base->kind == binding_kind(variable) && (!base->stage || base->stage == unit->language.stage) &&
            (base->is_for_one_set ? base->set == variable->assigned->set.value : !chosen || !chosen->is_for_one_set))
            chosen = base;
    }
    return chosen ? chosen->base : 0;
}

/* Bindings collide only within one space: a descriptor set, or with `bindings_by_kind` one kind of resource
 * in a set. */
static uint64_t binding_space(const Unit *unit, const Variable *variable)
{
    BindingKind kind = binding_kind(variable) == BINDING_COMBINED_SAMPLER ? BINDING_TEXTURE : binding_kind(variable);
    return (uint64_t)(unit->context->options.bindings_by_kind ? kind : 0) << 32 | variable->assigned->set.value;
}

/* Identifies a resource across stages. Stages with different binding bases do not share its binding. */
static MapKey sharing_key(const Unit *unit, const Variable *variable)
{
    return (MapKey){resource_key(variable).first,
                    (uint64_t)binding_base(unit, variable) << 32 | variable->assigned->set.value};
}

static uint32_t binding_count(const Unit *unit, const Type *type)
{
    uint64_t count = 1;
    for (; unit->context->options.client == CLIENT_OPENGL && type->kind == TYPE_ARRAY; type = type->element)
        count *= type->length ? type->length : 1;
    return count < MOST_OPENGL_BINDINGS ? (uint32_t)count : MOST_OPENGL_BINDINGS;
}

/* GLSL 4.60, 4.4.6. As in glslc, the limit on texture units also serves for images. */
static void check_texture_units(Unit *unit, const Variable *variable, const LayoutSetting *binding)
{
    if (unit->context->options.client != CLIENT_OPENGL || without_arrays(variable->type)->kind != TYPE_IMAGE)
        return;
    int32_t limit = resource_limit(unit->context, "gl_MaxCombinedTextureImageUnits", 0);
    if ((int64_t)binding->value + binding_count(unit, variable->type) > limit)
        report_error(unit->context, binding->range,
                     "every binding of '%s' must be below gl_MaxCombinedTextureImageUnits, which is %d",
                     variable->name->text, limit);
}

static void take_bindings(Unit *unit, Binder *binder, const Variable *variable, uint32_t binding)
{
    for (uint32_t end = binding + binding_count(unit, variable->type); binding != end; binding++)
        map_store(unit->arena, &binder->taken, (MapKey){binding_space(unit, variable), binding},
                  arena_copy(unit->arena, &end, sizeof end));
}

static void bind(Unit *unit, Binder *binder, Variable *variable, uint32_t binding)
{
    variable->assigned->binding = assignment(binding);
    if (binder->has_several_stages)
        map_store(unit->arena, &binder->bound, sharing_key(unit, variable), variable);
    take_bindings(unit, binder, variable, binding);
}

static uint32_t skip_taken(const Map *taken, uint64_t space, uint32_t binding)
{
    uint32_t *first = map_find(taken, (MapKey){space, binding});
    for (const uint32_t *later = first; later; later = map_find(taken, (MapKey){space, binding}))
        binding = *later;
    if (first)
        *first = binding; /* path compression, as in union-find */
    return binding;
}

static uint32_t find_free_bindings(const Map *taken, uint64_t space, uint32_t first, uint32_t count)
{
    for (uint32_t free = 0; free < count;) {
        uint32_t next = skip_taken(taken, space, first + free);
        if (next == first + free) {
            free++;
        } else {
            first = next;
            free = 0;
        }
    }
    return first;
}

/* Binds the resources that have no explicit binding: either the used ones or the unused ones. Each gets a free binding
 * under -fauto-bind-uniforms or the relaxed rules. So does a used Vulkan resource that glslc accepts without a binding,
 * though glslc would put all of those at binding 0. Any other gets 0, which is OpenGL's default (GLSL 4.60, 4.4.6). */
static void bind_the_rest(Unit *unit, Binder *binder, bool are_used)
{
    const Options *options = &unit->context->options;
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        if (variable->is_used != are_used || !needs_binding(unit->context, variable))
            continue;
        const Variable *same =
            binder->has_several_stages ? map_find(&binder->bound, sharing_key(unit, variable)) : NULL;
        if (same)
            variable->assigned->binding = same->assigned->binding;
        else if (options->auto_bind_uniforms || options->relaxed_vulkan ||
                 (options->client == CLIENT_VULKAN && are_used))
            bind(unit, binder, variable,
                 find_free_bindings(&binder->taken, binding_space(unit, variable), binding_base(unit, variable),
                                    binding_count(unit, variable->type)));
        else
            bind(unit, binder, variable, 0);
    }
}

/* With -fauto-bind-uniforms, glslc also gives a set to OpenGL's counters and plain uniforms. */
static bool has_set(const Unit *unit, const Variable *variable)
{
    return is_descriptor(variable) ||
           (unit->context->options.auto_bind_uniforms && (variable->storage_class == SpvStorageClassUniformConstant ||
                                                          variable->storage_class == SpvStorageClassAtomicCounter));
}

static void bind_as_written(Unit *unit, Binder *binder)
{
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        const LayoutSetting *binding = find_layout(variable->qualifiers.layout, LAYOUT_binding);
        variable->assigned->set = as_written(&variable->qualifiers, LAYOUT_set);
        if (!variable->assigned->set.is_set && has_set(unit, variable))
            variable->assigned->set = assignment(unit->context->options.default_sets[unit->language.stage]);
        if (binding && is_descriptor(variable)) {
            check_texture_units(unit, variable, binding);
            bind(unit, binder, variable, binding->value + binding_base(unit, variable));
        } else if (binding || variable->storage_class == SpvStorageClassAtomicCounter) {
            variable->assigned->binding = assignment(binding ? binding->value : 0);
        }
    }
}

/* The relaxed rules. OpenGL numbers each kind of resource in a series of its own, while Vulkan has one series for all.
 * So a sampler and a uniform block that both say 'binding = 0' are distinct in OpenGL, but collide in Vulkan. */

/* A block is in the series of its declared storage, even if an option has changed that storage (resources/backing.h).
 * The implicit blocks that gather atomic counters and loose uniforms each have a series of their own. */
static uint32_t opengl_series(const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    if (!block)
        return descriptor_family(variable);
    const LayoutSetting *binding = find_layout(variable->qualifiers.layout, LAYOUT_binding);
    Qualifier storage = binding ? binding->storage : variable->qualifiers.storage;
    return (storage == QUALIFIER_buffer ? BINDING_BUFFER_BLOCK : BINDING_UNIFORM_BLOCK) +
           (block->qualifiers.syntax ? 0 : BINDING_KIND_COUNT);
}

/* Two resources have equal keys if they would share a binding in OpenGL too. */
static MapKey opengl_key(const Unit *unit, const Variable *variable)
{
    MapKey key = descriptor_key(unit, variable);
    return (MapKey){key.first, key.second << 32 | opengl_series(variable)};
}

static void report_collision(Context *context, const Variable *earlier, const Variable *variable, uint32_t free)
{
    const Assigned *assigned = variable->assigned;
    const char *collision =
        arena_format(context->arena, "'%s' and '%s' are apart in OpenGL, but in Vulkan both have binding %u of set %u",
                     interface_name(variable), interface_name(earlier), assigned->binding.value, assigned->set.value);
    if (context->options.auto_bind_uniforms)
        report_warning(context, variable->range, "%s, so the first gets binding %u", collision, free);
    else
        report_link_error(context, variable->range, "%s: give one another binding, or %s", collision,
                          advise(context, ADVICE_auto_bind_uniforms));
    report_note(context, earlier->range, "'%s' is declared here", interface_name(earlier));
}

/* When two used resources collide, the later one moves to a free binding, as do all others with its opengl_key. */
static void separate_opengl_series(const Pipeline *pipeline, Binder *binder)
{
    Map first_at_binding = {0}, moves = {0};
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals) {
            Variable *variable = *entry;
            if (!variable->is_used || !variable->assigned->binding.is_set)
                continue;
            Arena *arena = (*unit)->arena;
            const Variable *earlier = map_find(&first_at_binding, descriptor_key(*unit, variable));
            if (!earlier) {
                map_store(arena, &first_at_binding, descriptor_key(*unit, variable), variable);
            } else if (opengl_series(earlier) != opengl_series(variable) &&
                       resource_key(earlier).first != resource_key(variable).first &&
                       !map_find(&moves, opengl_key(*unit, variable))) {
                uint32_t free = find_free_bindings(&binder->taken, binding_space(*unit, variable),
                                                   binding_base(*unit, variable), 1);
                report_collision(pipeline->context, earlier, variable, free);
                take_bindings(*unit, binder, variable, free);
                map_store(arena, &moves, opengl_key(*unit, variable), arena_copy(arena, &free, sizeof free));
            }
        }
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals) {
            const uint32_t *free =
                (*entry)->assigned->binding.is_set ? map_find(&moves, opengl_key(*unit, *entry)) : NULL;
            if (free)
                (*entry)->assigned->binding = assignment(*free);
        }
}

void assign_bindings(const Pipeline *pipeline)
{
    Binder binder = {.has_several_stages = pipeline->units.count > 1};
    FOR_EACH(unit, &pipeline->units)
        bind_as_written(enter_unit(*unit), &binder);
    /* glslc numbers only the used resources. Numbering those first gives them the same bindings as in glslc. */
    FOR_EACH(unit, &pipeline->units)
        bind_the_rest(*unit, &binder, true);
    FOR_EACH(unit, &pipeline->units)
        bind_the_rest(*unit, &binder, false);
    const Context *context = pipeline->context;
    if (context->options.relaxed_vulkan && !context->options.bindings_by_kind && !context->error_count)
        separate_opengl_series(pipeline, &binder);
}
