#include "sema/link/sizes.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/stage_variable.h"

static void size_dimensions(Unit *unit, const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->element)
        size_by_use(unit, type);
}

/* Counts the clip and cull distances among a stage's inputs, or among its outputs. */
typedef struct {
    uint32_t count;
    bool is_reported;
} Distances;

/* GLSL 4.60, 7.1.1: gl_ClipDistance and gl_CullDistance each have a limit, and a third limit bounds their sum. */
static void count_distances(Unit *unit, Distances *distances, const VariableRow *row, const Type *type, Range range)
{
    if (!row || row->kind == BUILTIN_BLOCK ||
        (row->builtin != SpvBuiltInClipDistance && row->builtin != SpvBuiltInCullDistance))
        return;
    const char *limit = row->builtin == SpvBuiltInClipDistance ? "gl_MaxClipDistances" : "gl_MaxCullDistances";
    distances->count += type->length;
    bool is_alone = (int64_t)type->length > resource_limit(unit->context, limit, 0);
    if (!is_alone)
        limit = "gl_MaxCombinedClipAndCullDistances";
    if (distances->is_reported || (!is_alone && (int64_t)distances->count <= resource_limit(unit->context, limit, 0)))
        return;
    distances->is_reported = (is_alone ? report_error : report_pedantic)(
        unit->context, range, "'%s' makes %u distances, but '%s' is %d", definition_text + row->name,
        is_alone ? type->length : distances->count, limit, resource_limit(unit->context, limit, 0));
}

/* GLSL 4.60, 7.1.7. */
static void count_coordinates(Unit *unit, const Name *name, const Type *type, Range range)
{
    if (!unit->context->options.without_spirv || !name || strcmp(name->text, "gl_TexCoord") != 0)
        return;
    int32_t most = resource_limit(unit->context, "gl_MaxTextureCoords", 0);
    if ((int64_t)type->length > most)
        report_error(unit->context, range, "'gl_TexCoord' has %u elements, but 'gl_MaxTextureCoords' is %d",
                     type->length, most);
}

static void size_stage_arrays(Unit *unit)
{
    Distances distances[2] = {{0}};
    FOR_EACH(entry, &unit->stage.interface) {
        const Variable *variable = *entry;
        const Structure *block = block_of(variable->type);
        bool has_elements = variable->is_used || !is_unsized(variable->type);
        size_dimensions(unit, variable->type);
        count_coordinates(unit, variable->name, variable->type, variable->range);
        if (has_elements)
            count_distances(unit, &distances[is_output(variable)], variable->builtin, variable->type, variable->range);
        for (uint32_t i = 0; block && i < block->members.count; i++) {
            const Member *member = &block->members.items[i];
            bool is_unused_and_unsized = !member->is_used && is_unsized(member->type);
            size_dimensions(unit, member->type);
            count_coordinates(unit, member->name, member->type, member->range);
            /* An unused member does not count towards the combined limit. If it is also unsized, it is not checked. */
            if (!is_unused_and_unsized)
                count_distances(unit, member->is_used ? &distances[is_output(variable)] : &(Distances){0},
                                member->builtin, member->type, member->range);
        }
    }
}

void size_arrays(Unit *unit)
{
    size_stage_arrays(unit);
    FOR_EACH(variable, &unit->program.globals)
        if (!(*variable)->is_runtime_sized)
            size_by_use(unit, (*variable)->type);
}
