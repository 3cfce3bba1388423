#include "sema/interface/arrayed.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/stage_variable.h"

enum { TRIANGLE_VERTICES = 3 };

bool is_arrayed(const Context *context, const Variable *variable)
{
    if (HAS_QUALIFIER(&variable->qualifiers, patch))
        return false;
    /* GL_NV_geometry_shader_passthrough: a 'passthrough' input may be declared without the array over vertices. */
    if (variable->type->kind != TYPE_ARRAY && find_layout(variable->qualifiers.layout, LAYOUT_passthrough))
        return false;
    if (variable->builtin && variable->builtin->kind != BUILTIN_BLOCK)
        return variable->builtin->traits & TRAIT_per_primitive;
    return is_available(context, is_output(variable) ? FEATURE_arrayed_outputs : FEATURE_arrayed_inputs, 0) ||
           variable->qualifiers.words & QUALIFIERS_per_vertex;
}

static const Type *without_views(const Type *type, const Qualifiers *qualifiers)
{
    return type->kind == TYPE_ARRAY && qualifiers->words & QUALIFIERS_per_view ? type->element : type;
}

const Type *type_per_vertex(const Context *context, const Variable *variable)
{
    if (variable->type->kind != TYPE_ARRAY || !is_arrayed(context, variable))
        return variable->type;
    const Type *element = variable->type->element;
    return block_of(element) ? element : without_views(element, &variable->qualifiers);
}

const Type *type_per_view(const Member *member)
{
    return without_views(member->type, &member->qualifiers);
}

uint32_t view_count(const Context *context)
{
    return positive_limit(context, "gl_MaxMeshViewCountNV");
}

const Type *with_view_count(Sema *sema, const Type *type, const Qualifiers *qualifiers, Range range)
{
    if (!(qualifiers->words & QUALIFIERS_per_view) || type->kind != TYPE_ARRAY || !is_unsized(type->element))
        return type;
    const Type *views = array_type(sema->types, type->element->element, view_count(sema->context), NULL, range);
    return is_unsized(type) ? unsized_array_type(sema->types, views, range)
                            : array_type(sema->types, views, type->length, type->specialized_length, range);
}

/* GL_NV_mesh_shader, 4.3.6. */
void size_views(Sema *sema, const Type *type, const char *name, Range range)
{
    uint32_t count = view_count(sema->context);
    if (is_unsized(type))
        set_array_length(type, count);
    else if (type->kind == TYPE_ARRAY && (type->length != count || type->specialized_length))
        report_error(sema->context, range, "'%s' must have %u views, which is 'gl_MaxMeshViewCountNV': write '[]'",
                     name, count);
    else if (type->kind != TYPE_ARRAY && type->kind != TYPE_ERROR)
        report_error(sema->context, range, "'%s' is 'perviewNV', so it needs an element for each view: add '[]'", name);
}

/* The trait that marks the layout qualifier from which this variable takes its length. */
static Traits sizing_trait(const Variable *variable)
{
    if (!is_output(variable))
        return TRAIT_sizes_inputs;
    bool is_per_primitive = variable->qualifiers.words & QUALIFIERS_per_primitive ||
                            (variable->builtin && variable->builtin->traits & TRAIT_per_primitive);
    return is_per_primitive ? TRAIT_sizes_primitives : TRAIT_sizes_outputs;
}

static uint32_t vertex_count(const LayoutSetting *primitive)
{
    switch (primitive->row->name) {
    case LAYOUT_points:
        return 1;
    case LAYOUT_lines:
        return 2;
    case LAYOUT_lines_adjacency:
        return 4;
    case LAYOUT_triangles_adjacency:
        return 6;
    default:
        return TRIANGLE_VERTICES;
    }
}

/* GL_NV_mesh_shader, 4.4.2.5: one flat array has an index for each vertex of each primitive. */
static bool is_index_list(const Variable *variable)
{
    return is_builtin_variable(variable, SpvBuiltInPrimitiveIndicesNV);
}

/* The layout qualifier that gives the variable's length; NULL until everything that the length needs is declared. */
static const LayoutSetting *sizing_setting(const Unit *unit, const Variable *variable)
{
    const LayoutSetting *setting = unit->stage.shader_layout;
    while (setting && !(setting->row->traits & sizing_trait(variable)))
        setting = setting->next;
    return is_index_list(variable) && !shader_layout(unit, LAYOUT_output_primitive) ? NULL : setting;
}

static uint32_t length_given_by(const Unit *unit, const LayoutSetting *setting, const Variable *variable)
{
    if (is_index_list(variable))
        return setting->value * vertex_count(shader_layout(unit, LAYOUT_output_primitive));
    return setting->row->takes_value ? setting->value : vertex_count(setting);
}

/* Sets or checks the variable's length. `reason` names its origin, for messages. Returns false after an error. */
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
    if (!fix_length(sema, variable, length_given_by(sema->unit, setting, variable), setting_name(setting),
                    setting_is_later ? setting->range : variable->range))
        report_note(sema->context, setting_is_later ? variable->range : setting->range, "'%s' is here",
                    setting_is_later ? stage_variable_name(variable) : setting_name(setting));
}

/* GLSL 4.60, 4.4.1.2: until a layout qualifier gives the size, explicitly sized arrays must agree with each other. */
static void await_length(Sema *sema, Variable *variable)
{
    VariableList *awaiting = &sema->unit->stage.awaiting_length;
    const Variable *previous = awaiting->count ? LAST(awaiting) : NULL;
    if (sema->context->options.syntax_only && previous && previous->type->length && variable->type->length &&
        sizing_trait(previous) == sizing_trait(variable))
        fix_length(sema, variable, previous->type->length, stage_variable_name(previous), variable->range);
    PUSH(sema->arena, awaiting, variable);
}

void size_arrayed_variable(Sema *sema, Variable *variable)
{
    Stage stage = sema->context->stage;
    if (stage == STAGE_FRAGMENT) {
        /* GL_EXT_fragment_shader_barycentric, 4.3.4: a shader for points or lines may declare fewer. */
        if (is_unsized(variable->type) || variable->type->length > TRIANGLE_VERTICES)
            fix_length(sema, variable, TRIANGLE_VERTICES,
                       qualifier_name(first_qualifier(variable->qualifiers.words & QUALIFIERS_per_vertex)),
                       variable->range);
        return;
    }
    if (stage != STAGE_GEOMETRY && !is_output(variable)) {
        const char *limit = "gl_MaxPatchVertices";
        fix_length(sema, variable, positive_limit(sema->context, limit), limit, variable->range);
        return;
    }
    const LayoutSetting *setting = sizing_setting(sema->unit, variable);
    if (setting)
        size_by_setting(sema, variable, setting, false);
    else if (!variable->builtin || !variable->qualifiers.syntax) /* a redeclared built-in is already waiting */
        await_length(sema, variable);
}

void size_awaiting_variables(Sema *sema)
{
    VariableList *awaiting = &sema->unit->stage.awaiting_length;
    uint32_t kept = 0;
    FOR_EACH(entry, awaiting) {
        const LayoutSetting *setting = sizing_setting(sema->unit, *entry);
        if (!setting)
            awaiting->items[kept++] = *entry;
        else if ((*entry)->type->kind == TYPE_ARRAY)
            size_by_setting(sema, *entry, setting, true);
    }
    awaiting->count = kept;
}
