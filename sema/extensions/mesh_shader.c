/* GL_EXT_mesh_shader: the task payload, and what a mesh shader must say of its outputs. */
#include "sema/analyzer/rules.h"
#include "sema/interface/stage_variable.h"
#include "sema/link/modes.h"
#include "sema/resources/storage.h"

/* GL_EXT_mesh_shader, 4.3.X. */
static void check_task_payload(Sema *sema, Variable *variable)
{
    const Variable *earlier = first_of_class(sema, variable);
    if (earlier != variable) {
        report_error(sema->context, variable->range,
                     "a shader can have only one 'taskPayloadSharedEXT' variable: gather them in a struct");
        report_note(sema->context, earlier->range, "the first is here");
    } else if (is_unsized(variable->type)) {
        report_error(sema->context, variable->range, "the task payload '%s' needs a size", variable->name->text);
    }
}

static bool check_payload_write(Sema *sema, const Expression *target)
{
    return sema->context->stage != STAGE_MESH ||
           !report_error(sema->context, target->range,
                         "cannot write to the task payload in a mesh shader: copy it to a variable");
}

const QualifierRules task_payload_qualifier = {check_task_payload, check_payload_write};

/* GL_EXT_mesh_shader, 4.4.2.5: each kind of primitive has its own array of indices. */
static void check_primitive_indices(Unit *unit, const LayoutSetting *primitive)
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
    FOR_EACH(entry, &unit->stage.interface)
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if ((*entry)->is_used && is_builtin_variable(*entry, kinds[i].indices) &&
                primitive->row->name != kinds[i].primitive) {
                report_error(unit->context, (*entry)->range, "'%s' is for %s, but this shader emits %s",
                             (*entry)->name->text, kinds[i].text, setting_name(primitive));
                report_note(unit->context, primitive->range, "the output primitive is declared here");
            }
}

void link_mesh_shader(Unit *unit)
{
    if (!unit->context
             ->error_count) { /* after an error, a declaration that seems to be missing may be the faulty one */
        require_layout(unit, LAYOUT_output_primitive, "its output primitive", "layout(triangles) out");
        require_layout(unit, LAYOUT_max_vertices, "how many vertices it emits", "layout(max_vertices = 64) out");
        require_layout(unit, LAYOUT_max_primitives, "how many primitives it emits", "layout(max_primitives = 64) out");
    }
    if (shader_layout(unit, LAYOUT_output_primitive))
        check_primitive_indices(unit, shader_layout(unit, LAYOUT_output_primitive));
}

typedef struct {
    const Expression *call;
    const Function *function; /* NULL in a global's initializer */
} PlacedCall;

static void check_output_counts(Unit *unit, const void *subject)
{
    const PlacedCall *placed = subject;
    const LayoutSetting *limits[] = {shader_layout(unit, LAYOUT_max_vertices),
                                     shader_layout(unit, LAYOUT_max_primitives)};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const Expression *count = placed->call->operands[i];
        if (!limits[i] || count->constness != CONSTNESS_CONSTANT || count->constant->bits[0] <= limits[i]->value)
            continue;
        (placed->function && !placed->function->is_reached ? report_pedantic : report_error)(
            unit->context, count->range, "this count is %u, but '%s' is %u", (uint32_t)count->constant->bits[0],
            setting_name(limits[i]), limits[i]->value);
        report_note(unit->context, limits[i]->range, "raise the limit here");
    }
}

/* The layout qualifiers that bound the arguments may be still to come. */
void verify_mesh_outputs(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const PlacedCall *placed = arena_copy(sema->arena, &(PlacedCall){call, sema->function}, sizeof *placed);
    PUSH(sema->arena, &sema->unit->link_checks, (LinkCheck){WITH_STAGE, check_output_counts, placed});
}
