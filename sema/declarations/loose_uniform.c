/* OpenGL's uniforms outside blocks, which the application finds by location (GLSL 4.60, 4.4.3). */
#include "sema/declarations/declaration.h"

void check_loose_uniform(Sema *sema, Variable *variable)
{
    if (is_descriptor(variable))
        return;
    refuse_layout(sema, &variable->qualifiers, LAYOUT_binding, "a uniform that is neither a block nor opaque");
    if (!find_layout(variable->qualifiers.layout, LAYOUT_location) && !sema->context->options.auto_map_locations &&
        !variable->qualifiers.has_faulty_layout)
        report_error(sema->context, variable->range,
                     "'%s' needs 'layout(location = N)', or compile with -fauto-map-locations", variable->name->text);
}

/* Each element and member takes one, even if it is a matrix. `counts` remembers those of structs. */
static uint64_t count_locations(Sema *sema, Map *counts, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return (type->length ? type->length : 1) * count_locations(sema, counts, type->element);
    if (type->kind != TYPE_STRUCT)
        return 1;
    uint64_t *count = map_find(counts, (MapKey){type->id, 0});
    if (!count) {
        count = NEW(sema->arena, uint64_t);
        FOR_EACH(member, &type->structure->members)
            *count += count_locations(sema, counts, member->type);
        map_store(sema->arena, counts, (MapKey){type->id, 0}, count);
    }
    return *count;
}

/* glslc allows a location on a Vulkan handle, but Vulkan has no use for it. */
static void drop_uniform_locations(Sema *sema)
{
    FOR_EACH(variable, &sema->program->globals)
        if ((*variable)->storage_class == SpvStorageClassUniformConstant)
            remove_settings(sema, &(*variable)->qualifiers.layout, LAYOUT_location);
}

void assign_uniform_locations(Sema *sema)
{
    if (sema->context->options.client == CLIENT_VULKAN) {
        drop_uniform_locations(sema);
        return;
    }
    Map counts = {0};
    Spans spans = {0};
    uint64_t next = 0;
    FOR_EACH(entry, &sema->program->globals) {
        const Variable *variable = *entry;
        const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
        if (variable->storage_class != SpvStorageClassUniformConstant || !location)
            continue;
        uint64_t end = location->value + count_locations(sema, &counts, variable->type);
        PUSH(sema->arena, &spans, (Span){location->value, end, 0, variable->name->text, variable->range});
        next = end > next ? end : next;
    }
    report_overlaps(sema, &spans, "location");
    FOR_EACH(entry, &sema->program->globals) {
        Variable *variable = *entry;
        if (variable->storage_class != SpvStorageClassUniformConstant || !sema->context->options.auto_map_locations ||
            find_layout(variable->qualifiers.layout, LAYOUT_location))
            continue;
        add_layout(sema, &variable->qualifiers, "location", (uint32_t)next, variable->range);
        next += count_locations(sema, &counts, variable->type);
    }
}
