#include "sema/link/uniform_locations.h"

/* Each array element and struct member takes one location, even a matrix. `counts` caches the totals of structs. */
static uint64_t count_locations(Unit *unit, Map *counts, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return (type->length ? type->length : 1) * count_locations(unit, counts, type->element);
    if (type->kind != TYPE_STRUCT)
        return 1;
    uint64_t *count = map_find(counts, (MapKey){(uintptr_t)type, 0});
    if (!count) {
        count = NEW(unit->arena, uint64_t);
        FOR_EACH(member, &type->structure->members)
            *count += count_locations(unit, counts, member->type);
        map_store(unit->arena, counts, (MapKey){(uintptr_t)type, 0}, count);
    }
    return *count;
}

typedef struct {
    Map counts;
    Map placed; /* by name, the first Variable that got a location */
    Spans spans;
    uint64_t next;
} Placer;

static Assignment requested_location(const Options *options, const Variable *variable)
{
    Assignment location = as_written(&variable->qualifiers, LAYOUT_location);
    for (size_t i = options->uniform_location_count; i-- > 0 && !location.is_set;)
        if (strcmp(options->uniform_locations[i].name, variable->name->text) == 0)
            location = assignment(options->uniform_locations[i].location);
    return location;
}

static void place(Unit *unit, Placer *placer, Variable *variable, bool is_automatic)
{
    const Options *options = &unit->context->options;
    const Variable *same = map_find(&placer->placed, (MapKey){variable->name->id, 0});
    Assignment *location = &variable->assigned->location;
    *location = same ? same->assigned->location : requested_location(options, variable);
    if (same || !(location->is_set || (is_automatic && options->auto_map_locations)))
        return;
    if (!location->is_set)
        *location = assignment((uint32_t)placer->next);
    uint64_t end = location->value + count_locations(unit, &placer->counts, variable->type);
    PUSH(unit->arena, &placer->spans, (Span){location->value, end, 0, variable->name->text, variable->range});
    map_store(unit->arena, &placer->placed, (MapKey){variable->name->id, 0}, variable);
    placer->next = end > placer->next ? end : placer->next;
}

static void place_all(const Pipeline *pipeline, Placer *placer, bool is_automatic)
{
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(entry, &(*unit)->program.globals)
            if ((*entry)->storage_class == SpvStorageClassUniformConstant && (*entry)->name)
                place(*unit, placer, *entry, is_automatic);
}

void assign_uniform_locations(const Pipeline *pipeline)
{
    const Options *options = &pipeline->context->options;
    if (options->client == CLIENT_VULKAN) /* glslc allows a location on a handle, but Vulkan has no use for it */
        return;
    Placer placer = {.next = options->first_uniform_location};
    place_all(pipeline, &placer, false);
    report_overlaps(pipeline->context, &placer.spans, "location");
    place_all(pipeline, &placer, true);
}
