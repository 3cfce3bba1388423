/* Declarations (GLSL 4.60, chapter 4 and section 6.1). */
#ifndef SEMA_DECLARATIONS_DECLARATION_H
#define SEMA_DECLARATIONS_DECLARATION_H

#include "sema/precision.h"
#include "sema/stages/stage.h"

/* declaration.c. `statements` receives what a local declaration does at run time; it is NULL at global scope. */
void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements);

/* qualifier.c */
static inline const char *qualifier_name(Qualifier qualifier)
{
    return definition_text + qualifier_rows[qualifier].name;
}

static inline Qualifier first_qualifier(QualifierSet set)
{
    return (Qualifier)__builtin_ctzll(set);
}

static inline QualifierSet qualifiers_of_group(QualifierGroup group)
{
    return qualifier_groups[group];
}

/* `outer_storage` is that of a member's block, else QUALIFIER_NONE. */
Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage);
/* Reports and removes those outside `allowed`. `what` completes "is not allowed on", as in "a local variable". */
void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what);
static inline QualifierSet interpolation_qualifiers(void)
{
    return qualifiers_of_group(GROUP_INTERPOLATION) | qualifiers_of_group(GROUP_AUXILIARY);
}

/* Those that only an input or output can have. */
QualifierSet stage_qualifiers(void);
/* As restrict_qualifiers, for those that mean nothing where they stand and that glslc passes over. */
void ignore_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet ignored, const char *what);

/* layout.c */
static inline const char *setting_name(const LayoutSetting *setting)
{
    return definition_text + setting->row->text;
}

void analyze_setting(Sema *sema, Qualifiers *qualifiers, const AstSetting *syntax, Qualifier storage, Site site);
/* Adds a setting that the shader did not write, such as an automatic location. */
void add_layout(Sema *sema, Qualifiers *qualifiers, const char *name, uint32_t value, Range range);
void prepend_setting(Sema *sema, const LayoutSetting **list, const LayoutSetting *setting);
void remove_settings(Sema *sema, const LayoutSetting **list, LayoutName group);
/* As restrict_qualifiers, for the settings of one group. */
void refuse_layout(Sema *sema, Qualifiers *qualifiers, LayoutName group, const char *what);

/* One list in which `own` overrides `inherited`. */
const LayoutSetting *inherit_layout(Sema *sema, const LayoutSetting *own, const LayoutSetting *inherited);

/* type_syntax.c */
bool is_type_syntax(const AstExpression *syntax);
const Type *analyze_type(Sema *sema, const AstExpression *syntax);
/* The type with the brackets that follow a declared name. */
const Type *apply_dimensions(Sema *sema, const Type *type, const AstDimension *dimensions);
/* GLSL 4.60, 4.1.9: an array that never got a size is as long as its largest constant index needs. */
void size_implicitly(const Type *type);

/* structure.c */
const Type *analyze_struct(Sema *sema, const AstExpression *syntax);
Type *new_struct_type(Sema *sema, Name *name, Range range);
void add_member(Sema *sema, Type *type, Member member);
/* Fills and completes a struct or block. */
void analyze_members(Sema *sema, Type *type, const AstDeclaration *members);

/* variable.c */
void analyze_variables(Sema *sema, const AstDeclaration *syntax, Statements *statements);
/* Adds it to the function being analysed, or to the program's globals. Declares no symbol. */
Variable *new_variable(Sema *sema, Name *name, Range range, const Type *type, Qualifiers qualifiers, bool is_global);

/* specialization.c: gives a constant the 'constant_id' of these qualifiers, if they have one. */
void apply_constant_id(Sema *sema, Variable *variable, const Qualifiers *qualifiers);

/* block.c */
void analyze_block(Sema *sema, const AstDeclaration *syntax);
/* What a block of this storage, or one of its members, may have. */
QualifierSet block_qualifiers(Qualifier storage);
/* 'layout(buffer_reference) buffer Name;' */
void declare_reference_ahead(Sema *sema, const Qualifiers *qualifiers, AstWord name);

/* block_layout.c */
/* 'layout(...) uniform;' and its like. */
void set_block_defaults(Sema *sema, Qualifiers *qualifiers);
/* Checks a block's own settings, and adds the defaults and those of the forward declaration, which may be NULL. */
BlockNote settle_block_layout(Sema *sema, Qualifiers *qualifiers, const Qualifiers *forward);
/* Sizes the arrays that were left without one, and then checks where each member lies. */
void finish_blocks(Sema *sema);

/* function.c */
void analyze_function(Sema *sema, const AstDeclaration *syntax);
/* ESSL 3.20, 4.2.3: a built-in function's name cannot be declared again at global scope. */
void check_builtin_function_name(Sema *sema, const Name *name, Range range);

/* call_graph.c */
void finish_functions(Sema *sema);

/* interface.c */
/* The name by which the application knows it. */
const char *interface_name(const Variable *variable);
/* Applies the rules of its storage class to a variable or block that was just declared. */
void check_interface_variable(Sema *sema, Variable *variable);
/* Reports an array that this version of the language can only index with a constant. */
void check_variable_index(Sema *sema, const Expression *array, Range index);
void finish_interface(Sema *sema);

/* binding.c */
bool is_descriptor(const Variable *variable);
/* Whether it has none yet. */
bool needs_binding(const Sema *sema, const Variable *variable);
void assign_bindings(Sema *sema);

/* loose_uniform.c: OpenGL's uniforms outside blocks. */
void check_loose_uniform(Sema *sema, Variable *variable);
void assign_uniform_locations(Sema *sema);

/* atomic_counter.c */
static inline bool is_atomic_counter(const Type *type)
{
    type = without_arrays(type);
    return type->kind == TYPE_OPAQUE && type->opcode == SpvOpTypeInt;
}

/* 'layout(binding = 1, offset = 8) uniform atomic_uint;' */
void set_counter_offset(Sema *sema, const Qualifiers *qualifiers, Range range);
void check_atomic_counter(Sema *sema, Variable *variable);
void check_counter_overlaps(Sema *sema);

/* overlap.c */
/* Sorts them, and reports each that overlaps an earlier one. `unit` names what they count, as in "location". */
void report_overlaps(Sema *sema, Spans *spans, const char *unit);

/* ray_tracing.c */
static inline bool is_ray_query(const Type *type)
{
    type = without_arrays(type);
    return type->kind == TYPE_OPAQUE && type->opcode == SpvOpTypeRayQueryKHR;
}

void check_ray_variable(Sema *sema, Variable *variable);
/* gl_ObjectToWorld3x4EXT and its fellow, which SPIR-V lacks: the transpose of the built-in without "3x4". */
bool is_transposed_variable(const Variable *variable);
Expression *use_transposed_variable(Sema *sema, const Variable *variable, Range range);

#endif
