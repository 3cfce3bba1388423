/* Gives each resource its set and binding: the explicit one moved by its kind's base, or else the first that is free.
 */
#include "sema/declarations/declaration.h"
#include "sema/types/memory_layout.h"

/* An OpenGL array takes a binding for each element. No implementation has more than this. */
enum { MOST_OPENGL_BINDINGS = 1024 };

bool is_descriptor(const Variable *variable)
{
    SpvStorageClass storage = variable->storage_class;
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           (storage == SpvStorageClassUniformConstant &&
            (variable->type->contains & CONTAINS_OPAQUE || without_arrays(variable->type)->kind == TYPE_GENERIC));
}

bool needs_binding(const Sema *sema, const Variable *variable)
{
    return is_descriptor(variable) && !find_layout(variable->qualifiers.layout, LAYOUT_binding) &&
           !(sema->context->options.combine_samplers && without_arrays(variable->type)->opcode == SpvOpTypeSampler);
}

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
    return type->opcode == SpvOpTypeSampler                    ? BINDING_SAMPLER
           : type->opcode == SpvOpTypeAccelerationStructureKHR ? BINDING_ACCELERATION_STRUCTURE
                                                               : BINDING_COMBINED_SAMPLER;
}

static uint32_t binding_base(const Sema *sema, const Variable *variable)
{
    return sema->context->options.binding_bases[sema->context->stage][binding_kind(variable)];
}

static uint32_t binding_count(const Sema *sema, const Type *type)
{
    uint64_t count = 1;
    for (; sema->context->options.client == CLIENT_OPENGL && type->kind == TYPE_ARRAY; type = type->element)
        count *= type->length ? type->length : 1;
    return count < MOST_OPENGL_BINDINGS ? (uint32_t)count : MOST_OPENGL_BINDINGS;
}

/* GLSL 4.60, 4.4.6. As in glslc, the limit on texture units also serves for images. */
static void check_texture_units(Sema *sema, const Variable *variable, const LayoutSetting *binding)
{
    if (sema->context->options.client != CLIENT_OPENGL || without_arrays(variable->type)->kind != TYPE_IMAGE)
        return;
    int32_t limit = resource_limit(sema, "gl_MaxCombinedTextureImageUnits", 0);
    if ((int64_t)binding->value + binding_count(sema, variable->type) > limit)
        report_error(sema->context, binding->range,
                     "every binding of '%s' must be below gl_MaxCombinedTextureImageUnits, which is %d",
                     variable->name->text, limit);
}

static uint32_t set_of(const Variable *variable)
{
    const LayoutSetting *set = find_layout(variable->qualifiers.layout, LAYOUT_set);
    return set ? set->value : 0;
}

/* `taken` maps a set and a binding in use to a later binding, before which none is free. */
static void bind(Sema *sema, Map *taken, Variable *variable, uint32_t binding)
{
    add_layout(sema, &variable->qualifiers, "binding", binding, variable->range);
    for (uint32_t end = binding + binding_count(sema, variable->type); binding != end; binding++)
        map_store(sema->arena, taken, (MapKey){set_of(variable), binding}, arena_copy(sema->arena, &end, sizeof end));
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
static void bind_the_rest(Sema *sema, Map *taken, bool are_used)
{
    FOR_EACH(entry, &sema->program->globals) {
        Variable *variable = *entry;
        if (variable->is_used != are_used || !needs_binding(sema, variable))
            continue;
        bind(sema, taken, variable,
             sema->context->options.auto_bind_uniforms
                 ? find_free_bindings(taken, set_of(variable), binding_base(sema, variable),
                                      binding_count(sema, variable->type))
                 : 0);
    }
}

/* With -fauto-bind-uniforms, glslc also gives a set to OpenGL's counters and plain uniforms. */
static bool has_set(const Sema *sema, const Variable *variable)
{
    return is_descriptor(variable) ||
           (sema->context->options.auto_bind_uniforms && (variable->storage_class == SpvStorageClassUniformConstant ||
                                                          variable->storage_class == SpvStorageClassAtomicCounter));
}

void assign_bindings(Sema *sema)
{
    Map taken = {0};
    FOR_EACH(entry, &sema->program->globals) {
        Variable *variable = *entry;
        const LayoutSetting *binding = find_layout(variable->qualifiers.layout, LAYOUT_binding);
        if (has_set(sema, variable) && !find_layout(variable->qualifiers.layout, LAYOUT_set))
            add_layout(sema, &variable->qualifiers, "set", 0, variable->range);
        if (binding && is_descriptor(variable)) {
            check_texture_units(sema, variable, binding);
            bind(sema, &taken, variable, binding->value + binding_base(sema, variable));
        }
    }
    /* glslc numbers only the resources in use. They get its numbers here, and the others follow. */
    bind_the_rest(sema, &taken, true);
    bind_the_rest(sema, &taken, false);
}
