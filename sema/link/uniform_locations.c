#include "sema/link/uniform_locations.h"

/* Each element and member takes one, even if it is a matrix. `counts` remembers those of structs. */
static uint64_t count_locations(Unit *unit, Map *counts, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return (type->length ? type->length : 1) * count_locations(unit, counts, type->element);
    if (type->kind != TYPE_STRUCT)
        return 1;
    uint64_t *count = map_find(counts, (MapKey){type->id, 0});
    if (!count) {
        count = NEW(unit->arena, uint64_t);
        FOR_EACH(member, &type->structure->members)
            *count += count_locations(unit, counts, member->type);
        map_store(unit->arena, counts, (MapKey){type->id, 0}, count);
    }
    return *count;
}

void assign_uniform_locations(Unit *unit)
{
    if (unit->context->options.client ==
        CLIENT_VULKAN) /* glslc allows a location on a handle, but Vulkan has no use for it */
        return;
    Map counts = {0};
    Spans spans = {0};
    uint64_t next = 0;
    FOR_EACH(entry, &unit->program.globals) {
        const Variable *variable = *entry;
        const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
        if (variable->storage_class != SpvStorageClassUniformConstant || !location)
            continue;
        variable->assigned->location = assignment(location->value);
        uint64_t end = location->value + count_locations(unit, &counts, variable->type);
        PUSH(unit->arena, &spans, (Span){location->value, end, 0, variable->name->text, variable->range});
        next = end > next ? end : next;
    }
    report_overlaps(unit->context, &spans, "location");
    FOR_EACH(entry, &unit->program.globals) {
        Variable *variable = *entry;
        if (variable->storage_class != SpvStorageClassUniformConstant || !unit->context->options.auto_map_locations ||
            find_layout(variable->qualifiers.layout, LAYOUT_location))
            continue;
        variable->assigned->location = assignment((uint32_t)next);
        next += count_locations(unit, &counts, variable->type);
    }
}
