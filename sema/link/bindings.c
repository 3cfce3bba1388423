#include "sema/link/bindings.h"

#include "sema/analyzer/limit.h"
#include "sema/link/resources.h"
#include "sema/program/memory_layout.h"
#include "sema/resources/storage.h"

/* An OpenGL array takes a binding for each element. No implementation has more than this. */
enum { MOST_OPENGL_BINDINGS = 1024 };

typedef struct {
    Map taken; /* from a binding in use to a later one, before which none is free */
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

/* A base for the variable's own set overrides one for all. */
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

/* Bindings are numbered apart in each. */
static uint64_t binding_space(const Unit *unit, const Variable *variable)
{
    BindingKind kind = binding_kind(variable) == BINDING_COMBINED_SAMPLER ? BINDING_TEXTURE : binding_kind(variable);
    return (uint64_t)(unit->context->options.bindings_by_kind ? kind : 0) << 32 | variable->assigned->set.value;
}

/* Stages that the options move apart do not share a binding. */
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

static void bind(Unit *unit, Binder *binder, Variable *variable, uint32_t binding)
{
    variable->assigned->binding = assignment(binding);
    if (binder->has_several_stages)
        map_store(unit->arena, &binder->bound, sharing_key(unit, variable), variable);
    for (uint32_t end = binding + binding_count(unit, variable->type); binding != end; binding++)
        map_store(unit->arena, &binder->taken, (MapKey){binding_space(unit, variable), binding},
                  arena_copy(unit->arena, &end, sizeof end));
}

static uint32_t skip_taken(const Map *taken, uint64_t space, uint32_t binding)
{
    uint32_t *first = map_find(taken, (MapKey){space, binding});
    for (const uint32_t *later = first; later; later = map_find(taken, (MapKey){space, binding}))
        binding = *later;
    if (first)
        *first = binding; /* the next search from here need not walk the same way */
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

/* Without -fauto-bind-uniforms, an OpenGL handle gets unit 0 (GLSL 4.60, 4.4.6). So does what glslc lets go without
 * in Vulkan. What the relaxed rules made always gets a free one. */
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
        else if (options->auto_bind_uniforms || options->relaxed_vulkan)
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

void assign_bindings(const Pipeline *pipeline)
{
    Binder binder = {.has_several_stages = pipeline->units.count > 1};
    FOR_EACH(unit, &pipeline->units)
        bind_as_written(enter_unit(*unit), &binder);
    /* glslc numbers only the resources in use. They get its numbers here, and the others follow. */
    FOR_EACH(unit, &pipeline->units)
        bind_the_rest(*unit, &binder, true);
    FOR_EACH(unit, &pipeline->units)
        bind_the_rest(*unit, &binder, false);
}
