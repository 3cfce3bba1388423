/* Arrayed inputs and outputs (GLSL 4.60, 4.3.4 and 4.3.6), which have an element for each vertex or primitive. The
 * stage, or one of its layout qualifiers, decides how many that is. */
#include "sema/stages/interface.h"

enum { TRIANGLE_VERTICES = 3 };

bool is_arrayed(const Sema *sema, const Variable *variable)
{
    Stage stage = sema->context->stage;
    if (HAS_QUALIFIER(&variable->qualifiers, patch))
        return false;
    if (variable->builtin && variable->builtin->kind != BUILTIN_BLOCK)
        return stage == STAGE_MESH && is_output(variable);
    if (is_output(variable))
        return stage == STAGE_TESS_CONTROL || stage == STAGE_MESH;
    return stage == STAGE_TESS_CONTROL || stage == STAGE_TESS_EVALUATION || stage == STAGE_GEOMETRY ||
           HAS_QUALIFIER(&variable->qualifiers, pervertexEXT);
}

const Type *type_per_vertex(const Sema *sema, const Variable *variable)
{
    return variable->type->kind == TYPE_ARRAY && is_arrayed(sema, variable) ? variable->type->element : variable->type;
}

static LayoutName sizing_group(const Sema *sema, const Variable *variable)
{
    if (sema->context->stage != STAGE_MESH)
        return is_output(variable) ? LAYOUT_vertices : LAYOUT_input_primitive;
    bool is_indices = variable->builtin && variable->builtin->kind == BUILTIN_VARIABLE;
    return is_indices || HAS_QUALIFIER(&variable->qualifiers, perprimitiveEXT) ? LAYOUT_max_primitives
                                                                               : LAYOUT_max_vertices;
}

static uint32_t length_given_by(const LayoutSetting *setting)
{
    static const uint8_t vertex_counts[] = {
        [SpvExecutionModeInputPoints] = 1,
        [SpvExecutionModeInputLines] = 2,
        [SpvExecutionModeInputLinesAdjacency] = 4,
        [SpvExecutionModeTriangles] = TRIANGLE_VERTICES,
        [SpvExecutionModeInputTrianglesAdjacency] = 6,
    };
    return setting->row->takes_value ? setting->value : vertex_counts[setting->row->enumerant];
}

/* `reason` is what gives the length. Returns false after an error. */
static bool fix_length(Sema *sema, const Variable *variable, uint32_t length, const char *reason, Range range)
{
    const Type *type = variable->type;
    const char *name = stage_variable_name(variable);
    if (is_unsized(type)) {
        set_array_length(type, length);
        if (type->used_length <= length)
            return true;
        report_error(sema->context, range, "'%s' is indexed with %u, but '%s' gives it a size of %u", name,
                     type->used_length - 1, reason, length);
    } else if (type->length != length || type->specialized_length) {
        report_error(sema->context, range, "'%s' has %s, but '%s' gives it a size of %u: declare it as '%s[]'", name,
                     type->specialized_length ? "a specialized size"
                                              : arena_format(sema->arena, "a size of %u", type->length),
                     reason, length, name);
    } else {
        return true;
    }
    return false;
}

static void size_by_setting(Sema *sema, const Variable *variable, const LayoutSetting *setting, bool setting_is_later)
{
    if (!fix_length(sema, variable, length_given_by(setting), setting_name(setting),
                    setting_is_later ? setting->range : variable->range))
        report_note(sema->context, setting_is_later ? variable->range : setting->range, "'%s' is here",
                    setting_is_later ? stage_variable_name(variable) : setting_name(setting));
}

void size_arrayed_variable(Sema *sema, Variable *variable)
{
    Stage stage = sema->context->stage;
    if (stage == STAGE_FRAGMENT) {
        /* GL_EXT_fragment_shader_barycentric, 4.3.4: a shader for points or lines may declare fewer. */
        if (is_unsized(variable->type) || variable->type->length > TRIANGLE_VERTICES)
            fix_length(sema, variable, TRIANGLE_VERTICES, "pervertexEXT", variable->range);
        return;
    }
    if (stage != STAGE_GEOMETRY && !is_output(variable)) {
        const char *limit = "gl_MaxPatchVertices";
        fix_length(sema, variable, positive_limit(sema, limit), limit, variable->range);
        return;
    }
    const LayoutSetting *setting = shader_layout(sema, sizing_group(sema, variable));
    if (setting)
        size_by_setting(sema, variable, setting, false);
    else if (!variable->builtin || !variable->qualifiers.syntax) /* a redeclared built-in is already waiting */
        PUSH(sema->arena, &sema->stage.awaiting_length, variable);
}

void size_awaiting_variables(Sema *sema, const LayoutSetting *setting)
{
    VariableList *awaiting = &sema->stage.awaiting_length;
    uint32_t kept = 0;
    FOR_EACH(entry, awaiting) {
        if (sizing_group(sema, *entry) != setting->row->group)
            awaiting->items[kept++] = *entry;
        else if ((*entry)->type->kind == TYPE_ARRAY)
            size_by_setting(sema, *entry, setting, true);
    }
    awaiting->count = kept;
}
