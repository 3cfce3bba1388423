/* What the files of this folder share. */
#ifndef SEMA_STAGES_INTERFACE_H
#define SEMA_STAGES_INTERFACE_H

#include "sema/declarations/declaration.h"
#include "sema/types/memory_layout.h"

enum { WIDE_SCALARS = 1u << SCALAR_DOUBLE | 1u << SCALAR_INT64 | 1u << SCALAR_UINT64 };

static inline bool is_output(const Variable *variable)
{
    return variable->qualifiers.storage == QUALIFIER_out && !variable->is_parameter;
}

static inline bool is_builtin_variable(const Variable *variable, SpvBuiltIn builtin)
{
    return variable->builtin && variable->builtin->kind == BUILTIN_VARIABLE && variable->builtin->builtin == builtin;
}

/* gl_FragColor or gl_FragData. */
static inline bool is_legacy_output(const Sema *sema, const VariableRow *row)
{
    return row && row->builtin == SpvBuiltInMax && row->qualifiers & QUALIFIER_BIT(out) &&
           sema->context->stage == STAGE_FRAGMENT;
}

static inline const char *stage_variable_name(const Variable *variable)
{
    return (variable->name ? variable->name : block_of(variable->type)->name)->text;
}

static inline const LayoutSetting *shader_layout(const Sema *sema, LayoutName group)
{
    return find_layout(sema->stage.shader_layout, group);
}

/* settings.c */
/* Reports a value above one component of a built-in constant. */
bool check_setting_limit(Sema *sema, const LayoutSetting *setting, const char *limit, uint32_t component);
void report_contradiction(Sema *sema, const LayoutSetting *setting, const LayoutSetting *earlier);

/* builtin_variable.c */
/* A resource limit that is the length of an array. */
uint32_t positive_limit(const Sema *sema, const char *name);
/* The stage's built-in block of this name and storage, made if need be; NULL if it has none. */
Variable *find_builtin_block(Sema *sema, const char *name, Qualifier storage, Range range);
/* Makes the members of a built-in block without an instance name visible, in place of those of `earlier`. */
void bind_builtin_members(Sema *sema, Variable *block, const Structure *earlier);

/* mode.c */
void set_shader_layout(Sema *sema, const LayoutSetting *setting);

/* workgroup.c */
void check_workgroup_setting(Sema *sema, const LayoutSetting *setting);
Expression *use_workgroup_size(Sema *sema, Range range);
void finish_workgroup(Sema *sema);

/* arrayed.c */
/* GLSL 4.60, 4.3.4: whether the outermost array of an input or output is over vertices or primitives. */
bool is_arrayed(const Sema *sema, const Variable *variable);
/* The variable's type without that array. */
const Type *type_per_vertex(const Sema *sema, const Variable *variable);
void size_arrayed_variable(Sema *sema, Variable *variable);
/* Sizes the earlier variables that were waiting for this setting. */
void size_awaiting_variables(Sema *sema, const LayoutSetting *setting);

/* locations.c */
void assign_locations(Sema *sema);

/* feedback.c */
void set_output_defaults(Sema *sema, const LayoutSetting *layout);
void declare_feedback(Sema *sema, Variable *output);
void finish_feedback(Sema *sema);

/* calls.c */
void check_mesh_output_counts(Sema *sema);

/* invariance.c */
bool can_be_invariant(const Sema *sema, Qualifier storage);
void apply_invariant_pragma(Sema *sema);

#endif
