#include "sema/link/bindings.h"

#include "sema/analyzer/limit.h"
#include "sema/program/memory_layout.h"
#include "sema/resources/storage.h"

/* An OpenGL array takes a binding for each element. No implementation has more than this. */
enum { MOST_OPENGL_BINDINGS = 1024 };

static BindingKind binding_kind(const Variable *variable)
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

static uint32_t binding_base(const Unit *unit, const Variable *variable)
{
    return unit->context->options.binding_bases[unit->context->stage][binding_kind(variable)];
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

/* `taken` maps a set and a binding in use to a later binding, before which none is free. */
static void bind(Unit *unit, Map *taken, Variable *variable, uint32_t binding)
{
    variable->assigned->binding = assignment(binding);
    for (uint32_t end = binding + binding_count(unit, variable->type); binding != end; binding++)
        map_store(unit->arena, taken, (MapKey){variable->assigned->set.value, binding},
                  arena_copy(unit->arena, &end, sizeof end));
}

static uint32_t skip_taken(const Map *taken, uint32_t set, uint32_t binding)
{
    uint32_t *first = map_find(taken, (MapKey){set, binding});
    for (const uint32_t *later = first; later; later = map_find(taken, (MapKey){set, binding}))
        binding = *later;
    if (first)
        *first = binding; /* the next search from here need not walk the same way */
    return binding;
}

static uint32_t find_free_bindings(const Map *taken, uint32_t set, uint32_t first, uint32_t count)
{
    for (uint32_t free = 0; free < count;) {
        uint32_t next = skip_taken(taken, set, first + free);
        if (next == first + free) {
            free++;
        } else {
            first = next;
            free = 0;
        }
    }
    return first;
}

/* Without -fauto-bind-uniforms, only an OpenGL handle can lack a binding, and it gets unit 0 (GLSL 4.60, 4.4.6). */
static void bind_the_rest(Unit *unit, Map *taken, bool are_used)
{
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        if (variable->is_used != are_used || !needs_binding(unit->context, variable))
            continue;
        bind(unit, taken, variable,
             unit->context->options.auto_bind_uniforms
                 ? find_free_bindings(taken, variable->assigned->set.value, binding_base(unit, variable),
                                      binding_count(unit, variable->type))
                 : 0);
    }
}

/* With -fauto-bind-uniforms, glslc also gives a set to OpenGL's counters and plain uniforms. */
static bool has_set(const Unit *unit, const Variable *variable)
{
    return is_descriptor(variable) ||
           (unit->context->options.auto_bind_uniforms && (variable->storage_class == SpvStorageClassUniformConstant ||
                                                          variable->storage_class == SpvStorageClassAtomicCounter));
}

void assign_bindings(Unit *unit)
{
    Map taken = {0};
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        const LayoutSetting *binding = find_layout(variable->qualifiers.layout, LAYOUT_binding);
        variable->assigned->set = as_written(&variable->qualifiers, LAYOUT_set);
        variable->assigned->set.is_set |= has_set(unit, variable);
        if (binding && is_descriptor(variable)) {
            check_texture_units(unit, variable, binding);
            bind(unit, &taken, variable, binding->value + binding_base(unit, variable));
        } else if (binding || variable->storage_class == SpvStorageClassAtomicCounter) {
            variable->assigned->binding = assignment(binding ? binding->value : 0);
        }
    }
    /* glslc numbers only the resources in use. They get its numbers here, and the others follow. */
    bind_the_rest(unit, &taken, true);
    bind_the_rest(unit, &taken, false);
}
