#include "sema/interface/arrayed.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/stage_variable.h"

enum { TRIANGLE_VERTICES = 3 };

bool is_arrayed(const Context *context, const Variable *variable)
{
    if (HAS_QUALIFIER(&variable->qualifiers, patch))
        return false;
    if (variable->builtin && variable->builtin->kind != BUILTIN_BLOCK)
        return variable->builtin->traits & TRAIT_per_primitive;
    return is_available(context, is_output(variable) ? FEATURE_arrayed_outputs : FEATURE_arrayed_inputs, 0) ||
           variable->qualifiers.words & QUALIFIERS_per_vertex;
}

const Type *type_per_vertex(const Context *context, const Variable *variable)
{
    return variable->type->kind == TYPE_ARRAY && is_arrayed(context, variable) ? variable->type->element
                                                                               : variable->type;
}

/* The trait of the layout that gives its length. */
static Traits sizing_trait(const Variable *variable)
{
    if (!is_output(variable))
        return TRAIT_sizes_inputs;
    bool is_per_primitive = variable->qualifiers.words & QUALIFIERS_per_primitive ||
                            (variable->builtin && variable->builtin->traits & TRAIT_per_primitive);
    return is_per_primitive ? TRAIT_sizes_primitives : TRAIT_sizes_outputs;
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
        fix_length(sema, variable, positive_limit(sema->context, limit), limit, variable->range);
        return;
    }
    const LayoutSetting *setting = sema->unit->stage.shader_layout;
    while (setting && !(setting->row->traits & sizing_trait(variable)))
        setting = setting->next;
    if (setting)
        size_by_setting(sema, variable, setting, false);
    else if (!variable->builtin || !variable->qualifiers.syntax) /* a redeclared built-in is already waiting */
        PUSH(sema->arena, &sema->unit->stage.awaiting_length, variable);
}

void size_awaiting_variables(Sema *sema, const LayoutSetting *setting)
{
    VariableList *awaiting = &sema->unit->stage.awaiting_length;
    uint32_t kept = 0;
    FOR_EACH(entry, awaiting) {
        if (!(setting->row->traits & sizing_trait(*entry)))
            awaiting->items[kept++] = *entry;
        else if ((*entry)->type->kind == TYPE_ARRAY)
            size_by_setting(sema, *entry, setting, true);
    }
    awaiting->count = kept;
}
