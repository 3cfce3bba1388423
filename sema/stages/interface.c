/* Settles the inputs and outputs at the end of the shader, when every declaration and use has been seen. */
#include "sema/stages/interface.h"

static void size_by_use(const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->element)
        size_implicitly(type);
}

/* The distances that one interface has so far. */
typedef struct {
    uint32_t count;
    bool is_reported;
} Distances;

/* GLSL 4.60, 7.1.1: the clip and the cull distances each have a limit, and share a third. */
static void count_distances(Sema *sema, Distances *distances, const VariableRow *row, const Type *type, Range range)
{
    if (!row || row->kind == BUILTIN_BLOCK ||
        (row->builtin != SpvBuiltInClipDistance && row->builtin != SpvBuiltInCullDistance))
        return;
    const char *limit = row->builtin == SpvBuiltInClipDistance ? "gl_MaxClipDistances" : "gl_MaxCullDistances";
    distances->count += type->length;
    bool is_alone = (int64_t)type->length > resource_limit(sema, limit, 0);
    if (!is_alone)
        limit = "gl_MaxCombinedClipAndCullDistances";
    if (distances->is_reported || (!is_alone && (int64_t)distances->count <= resource_limit(sema, limit, 0)))
        return;
    distances->is_reported = (is_alone ? report_error : report_pedantic)(
        sema->context, range, "'%s' makes %u distances, but '%s' is %d", definition_text + row->name,
        is_alone ? type->length : distances->count, limit, resource_limit(sema, limit, 0));
}

static void size_arrays(Sema *sema)
{
    Distances distances[2] = {{0}};
    FOR_EACH(entry, &sema->stage.interface) {
        const Variable *variable = *entry;
        const Structure *block = block_of(variable->type);
        size_by_use(variable->type);
        count_distances(sema, &distances[is_output(variable)], variable->builtin, variable->type, variable->range);
        for (uint32_t i = 0; block && i < block->members.count; i++) {
            const Member *member = &block->members.items[i];
            size_by_use(member->type);
            /* An unused member takes nothing from the shared limit. */
            count_distances(sema, member->is_used ? &distances[is_output(variable)] : &(Distances){0}, member->builtin,
                            member->type, member->range);
        }
    }
}

/* GL_EXT_mesh_shader, 4.4.2.5: each kind of primitive has its own array of indices. */
static void check_primitive_indices(Sema *sema, const LayoutSetting *primitive)
{
    static const struct {
        LayoutName primitive;
        SpvBuiltIn indices;
        char text[12];
    } kinds[] = {
        {LAYOUT_points, SpvBuiltInPrimitivePointIndicesEXT, "points"},
        {LAYOUT_lines, SpvBuiltInPrimitiveLineIndicesEXT, "lines"},
        {LAYOUT_triangles, SpvBuiltInPrimitiveTriangleIndicesEXT, "triangles"},
    };
    FOR_EACH(entry, &sema->stage.interface)
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if ((*entry)->is_used && is_builtin_variable(*entry, kinds[i].indices) &&
                primitive->row->name != kinds[i].primitive) {
                report_error(sema->context, (*entry)->range, "'%s' is for %s, but this shader emits %s",
                             (*entry)->name->text, kinds[i].text, setting_name(primitive));
                report_note(sema->context, primitive->range, "the output primitive is declared here");
            }
}

/* GLSL 4.60, 7.1.7: a shader writes gl_FragColor, or gl_FragData, or outputs of its own. Returns false on a mix. */
static bool check_legacy_outputs(Sema *sema)
{
    const Variable *first = NULL;
    FOR_EACH(entry, &sema->stage.interface) {
        const Variable *output = *entry;
        if (!is_output(output) || !output->is_assigned || (output->builtin && !is_legacy_output(sema, output->builtin)))
            continue;
        if (first && (first->builtin || output->builtin)) {
            report_error(sema->context, output->range,
                         "a shader cannot write to both '%s' and '%s': declare an 'out' variable for each color",
                         first->name->text, output->name->text);
            return false;
        }
        first = output;
    }
    return true;
}

void finish_stage_variables(Sema *sema)
{
    const LayoutSetting *primitive = shader_layout(sema, LAYOUT_output_primitive);
    if (primitive)
        check_primitive_indices(sema, primitive);
    size_arrays(sema);
    if (check_legacy_outputs(sema))
        assign_locations(sema);
    finish_feedback(sema);
    apply_invariant_pragma(sema);
}
