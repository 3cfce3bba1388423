#include "sema/interface/redeclaration.h"

#include "sema/analyzer/nodes.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/scope.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/builtin_variable.h"
#include "sema/interface/feedback.h"
#include "sema/interface/invariance.h"
#include "sema/interface/shader_layout.h"
#include "sema/interface/stage_variable.h"
#include "sema/qualifiers/layout.h"
#include "sema/qualifiers/qualifier.h"

static bool is_redeclarable(const Sema *sema, const VariableRow *row, Range range)
{
    if (row->kind != BUILTIN_VARIABLE && row->kind != BUILTIN_MEMBER)
        return false;
    if (is_es(sema->context) && (row->builtin == SpvBuiltInFragCoord || row->builtin == SpvBuiltInFragDepth))
        return has_feature(sema, FEATURE_stage_blocks, range) || has_feature(sema, FEATURE_depth_layouts, range);
    if (row->traits & TRAIT_redeclarable)
        return true;
    /* GL_ARB_separate_shader_objects: a version without blocks redeclares the members of gl_PerVertex one by one. */
    return row->kind == BUILTIN_MEMBER && sema->context->version < 150 &&
           has_feature(sema, FEATURE_stage_blocks, range);
}

/* A redeclaration must repeat the type, except that it may give an unsized array its size. */
static bool redeclare_type(Sema *sema, const Type *original, const Type *type, AstWord word)
{
    bool has_same_elements =
        type->kind == TYPE_ARRAY && original->kind == TYPE_ARRAY && type->element == original->element;
    if (type->kind == TYPE_ERROR)
        return false;
    if (is_array_of_arrays(type) && is_array_of_arrays(original) &&
        (is_unsized(type) || type->length == original->length))
        return redeclare_type(sema, original->element, type->element, word);
    if (is_same_type(type, original) || (has_same_elements && is_unsized(type)))
        return true;
    if (!has_same_elements || !is_unsized(original)) {
        report_error(sema->context, word.range, "'%s' is '%s', so it cannot be redeclared as '%s'", word.name->text,
                     TYPE_NAME(original), TYPE_NAME(type));
        return false;
    }
    if (type->length < original->used_length) {
        report_error(sema->context, word.range, "'%s' is already indexed with %u, so it needs a size of at least %u",
                     word.name->text, original->used_length - 1, original->used_length);
        return false;
    }
    set_array_length(original, type->length);
    original->open->specialized_length = type->specialized_length;
    return true;
}

/* The layout qualifiers that belong to one built-in. */
typedef struct {
    LayoutName group;
    SpvBuiltIn builtin;
    char name[24];
} LayoutOwner;

static const LayoutOwner *find_owner(const LayoutRow *layout)
{
    static const LayoutOwner owners[] = {
        {LAYOUT_origin_upper_left, SpvBuiltInFragCoord, "gl_FragCoord"},
        {LAYOUT_pixel_center_integer, SpvBuiltInFragCoord, "gl_FragCoord"},
        {LAYOUT_depth, SpvBuiltInFragDepth, "gl_FragDepth"},
        {LAYOUT_stencil_front, SpvBuiltInFragStencilRefEXT, "gl_FragStencilRefARB"},
        {LAYOUT_stencil_back, SpvBuiltInFragStencilRefEXT, "gl_FragStencilRefARB"},
        {LAYOUT_override_coverage, SpvBuiltInSampleMask, "gl_SampleMask"},
        {LAYOUT_viewport_relative, SpvBuiltInLayer, "gl_Layer"},
        {LAYOUT_secondary_view_offset, SpvBuiltInLayer, "gl_Layer"},
    };
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (owners[i].group == layout->group)
            return &owners[i];
    return NULL;
}

void refuse_builtin_layouts(Sema *sema, const LayoutSetting *setting)
{
    for (; setting; setting = setting->next) {
        const LayoutOwner *owner = find_owner(setting->row);
        if (owner)
            report_error(sema->context, setting->range, "'%s' is only for a redeclaration of '%s'",
                         setting_name(setting), owner->name);
    }
}

static const LayoutName location_groups[] = {LAYOUT_location, LAYOUT_component, LAYOUT_index};

/* A built-in has no location. glslc ignores one, except on a member of a block. */
static Qualifiers without_location(Sema *sema, Qualifiers qualifiers, const VariableRow *row, const char *name)
{
    if (row->kind == BUILTIN_MEMBER)
        return qualifiers;
    for (size_t i = 0; i < COUNT_OF(location_groups); i++) {
        const LayoutSetting *setting = find_layout(qualifiers.layout, location_groups[i]);
        if (setting)
            report_pedantic(sema->context, setting->range, "'%s' is not allowed on the built-in '%s'",
                            setting_name(setting), name);
        remove_settings(sema->arena, &qualifiers.layout, location_groups[i]);
    }
    return qualifiers;
}

static bool suits_builtin(const LayoutRow *layout, const VariableRow *row)
{
    const LayoutOwner *owner = find_owner(layout);
    if (owner)
        return row->builtin == owner->builtin;
    for (size_t i = 0; i < COUNT_OF(location_groups); i++)
        if (layout->group == location_groups[i])
            return false;
    return true;
}

static bool check_layout(Sema *sema, const LayoutSetting *setting, const VariableRow *row, const char *name)
{
    while (setting && suits_builtin(setting->row, row))
        setting = setting->next;
    if (setting)
        report_error(sema->context, setting->range, "'%s' is not allowed on the built-in '%s'", setting_name(setting),
                     name);
    return !setting;
}

/* glslc also lets a member of a redeclared block say how it is interpolated, and decorates it so. */
static bool may_be_interpolated(const Sema *sema, const Variable *variable, const VariableRow *row)
{
    return row->kind == BUILTIN_MEMBER && variable->qualifiers.syntax && !sema->context->options.pedantic;
}

/* A redeclaration may add 'invariant' and 'precise', change the precision, and repeat the qualifiers it has. */
static void merge_qualifiers(Sema *sema, Qualifiers *original, Qualifiers written, const Variable *variable,
                             const VariableRow *row)
{
    const QualifierSet of_members =
        QUALIFIER_BIT(flat) | QUALIFIER_BIT(noperspective) | QUALIFIER_BIT(centroid) | QUALIFIER_BIT(sample);
    bool ignores_smooth = !is_output(variable) || row->kind == BUILTIN_MEMBER;
    QualifierSet addable =
        (row->traits & TRAIT_shaded ? interpolation_qualifiers() : 0) |
        (may_be_interpolated(sema, variable, row) ? of_members : 0) | QUALIFIER_BIT(precise) |
        qualifiers_of_group(GROUP_PRECISION) |
        (can_be_invariant(sema->context, variable->qualifiers.storage) ? QUALIFIER_BIT(invariant) : 0);
    ignore_qualifiers(sema, &written,
                      QUALIFIER_BIT(nonuniformEXT) | (ignores_smooth ? QUALIFIER_BIT(smooth) & ~addable : 0),
                      "this built-in");
    restrict_to(sema, &written, storage_bit(variable->qualifiers.storage),
                addable | original->words | variable->qualifiers.words, "this built-in");
    original->words |= written.words & addable;
    original->layout = written.layout;
    original->syntax = written.syntax;
    if (is_es(sema->context) && written.words & qualifiers_of_group(GROUP_PRECISION))
        original->precision = written.precision;
}

static bool includes_settings(const LayoutSetting *list, const LayoutSetting *others)
{
    for (const LayoutSetting *other = others; other; other = other->next) {
        const LayoutSetting *own = find_layout(list, other->row->group);
        if (!own || own->row != find_layout(others, other->row->group)->row)
            return false;
    }
    return true;
}

/* GLSL 4.60, 4.4.1.3 and 4.4.2.4: the layout of gl_FragCoord and of gl_FragDepth is that of the whole shader. */
static bool check_fragment_layout(Sema *sema, const Variable *variable, const LayoutSetting *layout, AstWord word)
{
    const Qualifiers *earlier = &variable->qualifiers;
    if (earlier->syntax &&
        !(includes_settings(earlier->layout, layout) && includes_settings(layout, earlier->layout))) {
        report_error(sema->context, word.range, "every redeclaration of '%s' must have the same layout qualifiers",
                     word.name->text);
        report_note(sema->context, variable->range, "the first is here");
        return false;
    }
    if (!earlier->syntax && variable->is_used) {
        report_error(sema->context, word.range, "'%s' must be redeclared before its first use", word.name->text);
        report_note(sema->context, variable->range, "it is used here");
        return false;
    }
    return true;
}

/* A layout qualifier that is specific to this built-in either decorates it or applies to the whole shader. */
static void apply_own_layouts(Sema *sema, Variable *variable, const LayoutSetting *layout)
{
    for (const LayoutSetting *setting = layout; setting; setting = setting->next) {
        if (!find_owner(setting->row) || find_layout(layout, setting->row->group) != setting)
            continue;
        if (setting->row->effect != LAYOUT_EFFECT_DECORATION)
            set_shader_layout(sema, setting);
        /* the decoration acts even if gl_Layer is never written */
        else if (variable->builtin->builtin == SpvBuiltInLayer)
            variable->is_kept = true;
    }
}

static void redeclare_symbol(Sema *sema, const Symbol *symbol, const AstDeclarator *syntax, const Type *type,
                             const Qualifiers *written)
{
    Variable *variable = symbol->variable;
    Member *member = symbol->kind == SYMBOL_MEMBER ? &block_of(variable->type)->members.items[symbol->member] : NULL;
    const VariableRow *row = member ? member->builtin : variable->builtin;
    AstWord word = syntax->word;
    const char *name = word.name->text;
    const Qualifiers effective = without_location(sema, *written, row, name), *qualifiers = &effective;
    if (!is_redeclarable(sema, row, word.range)) {
        report_error(sema->context, word.range, "the built-in '%s' cannot be redeclared%s", name,
                     member ? " by itself: redeclare the block 'gl_PerVertex'" : ": remove this declaration");
    } else if (qualifiers->storage != variable->qualifiers.storage) {
        if (variable->qualifiers.storage)
            report_error(sema->context, word.range, "'%s' must be redeclared as '%s'", name,
                         qualifier_name(variable->qualifiers.storage));
        else
            report_error(sema->context, word.range, "'%s' must be redeclared without '%s'", name,
                         qualifier_name(qualifiers->storage));
    } else if (syntax->initializer) {
        report_error(sema->context, syntax->initializer->range, "the built-in '%s' cannot have an initializer", name);
    } else if (member && ((variable->qualifiers.syntax && sema->context->options.pedantic) || qualifiers->layout)) {
        report_error(sema->context, word.range, "redeclare '%s' inside the block 'gl_PerVertex' instead", name);
    } else if (check_layout(sema, qualifiers->layout, row, name) &&
               redeclare_type(sema, member ? member->type : variable->type, type, word) &&
               ((row->builtin != SpvBuiltInFragCoord && row->builtin != SpvBuiltInFragDepth) ||
                check_fragment_layout(sema, variable, qualifiers->layout, word))) {
        bool is_repeated = variable->qualifiers.syntax && is_in_other_source(sema, variable->range);
        apply_own_layouts(sema, variable, qualifiers->layout);
        merge_qualifiers(sema, member ? &member->qualifiers : &variable->qualifiers, *qualifiers, variable, row);
        if (member)
            member->range = word.range;
        else if (is_output(variable) && !is_repeated)
            declare_feedback(sema, variable);
    }
}

/* Gives a built-in constant another value. That is allowed once, before its first use. */
static void redeclare_constant(Sema *sema, Variable *constant, const AstDeclarator *syntax, const Type *type,
                               const Qualifiers *qualifiers)
{
    const char *name = constant->name->text;
    Range range = syntax->word.range;
    Expression *value = syntax->initializer ? analyze_value(sema, syntax->initializer) : NULL;
    if (qualifiers->layout) {
        report_error(sema->context, range, "to specialize '%s', redeclare it as 'layout(constant_id = N) %s'", name,
                     name);
    } else if ((qualifiers->words & ~QUALIFIER_BIT(precise)) != QUALIFIER_BIT(const) || type != constant->type ||
               !value) {
        report_error(sema->context, range, "'%s' can be redeclared only as 'const %s %s = VALUE'", name,
                     TYPE_NAME(constant->type), name);
    } else if (constant->is_used || constant->qualifiers.syntax || has_constant_id(constant)) {
        report_error(sema->context, range, "'%s' can be redeclared only once, and before its first use", name);
    } else if (value->type == type && value->constness == CONSTNESS_CONSTANT) {
        constant->initializer = value;
        constant->qualifiers.syntax = qualifiers->syntax;
    } else if (!is_error(value)) {
        report_error(sema->context, value->range, "the value of '%s' must be a constant '%s' that is not specialized",
                     name, TYPE_NAME(type));
    }
}

bool redeclare_builtin_variable(Sema *sema, const AstDeclarator *syntax, const Type *type, const Qualifiers *qualifiers)
{
    AstWord word = syntax->word;
    if (!word.name->word->variable)
        return false;
    const Symbol *symbol = find_symbol(sema, word.name, word.range);
    const VariableRow *row = &variable_rows[word.name->word->variable];
    /* glslc asks for the extension of these outputs only where they are used. */
    if (!symbol && !sema->context->options.pedantic && sema->context->stage == STAGE_FRAGMENT &&
        !is_es(sema->context) && qualifiers->storage == QUALIFIER_out &&
        (row->builtin == SpvBuiltInFragStencilRefEXT || row->builtin == SpvBuiltInSampleMask))
        return true;
    if (!symbol)
        return strncmp(word.name->text, "gl_", strlen("gl_")) == 0 &&
               !has_feature(sema, FEATURE_reserved_names, word.range) &&
               report_unavailable_variable(sema, word.name, word.range);
    if (symbol->depth || symbol->kind == SYMBOL_TYPE)
        return false;
    Variable *variable = symbol->variable;
    if (variable->constness && variable->builtin->traits & TRAIT_redeclarable)
        redeclare_constant(sema, variable, syntax, type, qualifiers);
    else if (variable->constness && has_feature(sema, FEATURE_reserved_names, word.range))
        return false;
    else
        redeclare_symbol(sema, symbol, syntax, type, qualifiers);
    return true;
}

static bool is_listed_member(const Variable *block, const Name *name)
{
    for (uint16_t row = name->word->variable; row; row = variable_rows[row].next)
        if (variable_rows[row].traits & TRAIT_listed && variable_rows[row].block == block->builtin->block)
            return true;
    return false;
}

/* Some outputs, marked TRAIT_listed, are members of gl_PerVertex in their specification. As in glslc they are separate
 * variables here, so that a redeclaration of the block may either list them or leave them out. Returns false if the
 * name is not one of these outputs. */
static bool redeclare_listed_output(Sema *sema, const Variable *block, AstWord word, const Type *type,
                                    const Qualifiers *qualifiers)
{
    const Symbol *symbol = is_output(block) && !block->name ? find_symbol(sema, word.name, word.range) : NULL;
    Variable *output = symbol && symbol->kind == SYMBOL_VARIABLE && !symbol->depth ? symbol->variable : NULL;
    if (!output || !(output->builtin->traits & TRAIT_listed))
        return false;
    if (check_layout(sema, qualifiers->layout, output->builtin, word.name->text) &&
        redeclare_type(sema, output->type, type, word)) {
        merge_qualifiers(sema, &output->qualifiers, *qualifiers, output, output->builtin);
        declare_feedback(sema, output);
    }
    return true;
}

/* Marks the member as kept, in `kept`, which parallels the block's members. */
static void redeclare_member(Sema *sema, const Variable *variable, AstWord word, const Type *type,
                             const Qualifiers *qualifiers, bool *kept)
{
    const Type *block = without_arrays(variable->type);
    Member *member = find_member(sema, block, word.name);
    if (!member) {
        const VariableRow *row = &variable_rows[word.name->word->variable];
        if (is_listed_member(variable, word.name) || redeclare_listed_output(sema, variable, word, type, qualifiers))
            return;
        if (row->kind != BUILTIN_MEMBER || !report_unavailable_variable(sema, word.name, word.range))
            report_error(sema->context, word.range, "the built-in block '%s' has no member '%s'", TYPE_NAME(block),
                         word.name->text);
        return;
    }
    bool *is_kept = &kept[member - block->structure->members.items];
    if (*is_kept)
        report_error(sema->context, word.range, "'%s' is redeclared twice", word.name->text);
    else if (check_layout(sema, qualifiers->layout, member->builtin, word.name->text) &&
             redeclare_type(sema, member->type, type, word))
        merge_qualifiers(sema, &member->qualifiers, *qualifiers, variable, member->builtin);
    member->range = word.range;
    *is_kept = true;
}

/* The members keep their built-in order, so that two stages agree however each lists them. */
static const Type *redeclare_members(Sema *sema, const Variable *variable, const AstDeclaration *syntax)
{
    const Structure *original = block_of(variable->type);
    bool *kept = NEW_ARRAY(sema->arena, bool, original->members.count);
    for (const AstDeclaration *members = syntax->members; members; members = members->next) {
        if (members->kind == AST_BLOCK) {
            report_error(sema->context, members->word.range, "a built-in block cannot hold another block");
            continue;
        }
        Qualifiers qualifiers =
            analyze_qualifiers(sema, members->qualifiers, SITE_MEMBER | SITE_INERT, variable->qualifiers.storage);
        const Type *base = analyze_type(sema, members->type);
        for (const AstDeclarator *declarator = members->declarators; declarator; declarator = declarator->next)
            redeclare_member(sema, variable, declarator->word, apply_dimensions(sema, base, declarator->dimensions),
                             &qualifiers, kept);
    }
    Type *type = new_struct_type(sema, original->name, syntax->word.range);
    type->structure->is_block = true;
    type->structure->qualifiers = variable->qualifiers;
    for (uint32_t i = 0; i < original->members.count; i++)
        if (kept[i])
            add_member(sema, type, original->members.items[i]);
    if (!type->structure->members.count && !sema->context->error_count)
        report_error(sema->context, syntax->word.range, "'%s' needs at least one member", original->name->text);
    complete_struct_type(sema->types, type);
    return type;
}

/* The indices of the redeclared block's members, as the shader lists them. */
static const uint32_t *in_written_order(Sema *sema, const Type *block, const AstDeclaration *syntax)
{
    uint32_t *order = NEW_ARRAY(sema->arena, uint32_t, part_count(block)), count = 0;
    bool *is_listed = NEW_ARRAY(sema->arena, bool, part_count(block));
    for (const AstDeclaration *members = syntax->members; members; members = members->next)
        for (const AstDeclarator *declarator = members->declarators; declarator; declarator = declarator->next) {
            const Member *member = find_member(sema, block, declarator->word.name);
            uint32_t index = member ? (uint32_t)(member - block->structure->members.items) : 0;
            if (member && !is_listed[index]) {
                is_listed[index] = true;
                order[count++] = index;
            }
        }
    return order;
}

/* GLSL 4.60, 7.1.7: a shader redeclares either a block or its members one by one. */
static bool check_members_untouched(Sema *sema, const Structure *block, Range range)
{
    FOR_EACH(member, &block->members)
        if (member->qualifiers.syntax || HAS_QUALIFIER(&member->qualifiers, invariant)) {
            report_error(sema->context, range, "'%s' was redeclared by itself: move that into this block",
                         member->name->text);
            return false;
        }
    return true;
}

static bool check_block_redeclaration(Sema *sema, const Variable *variable, const AstDeclaration *syntax,
                                      const Qualifiers *qualifiers)
{
    const AstDeclarator *instance = syntax->declarators;
    /* GL_NV_geometry_shader_passthrough: a 'passthrough' block needs no instance name. */
    Name *unwritten = find_layout(qualifiers->layout, LAYOUT_passthrough) ? variable->name : NULL;
    const char *name = syntax->word.name->text;
    Range range = instance ? instance->word.range : syntax->word.range;
    if ((instance ? instance->word.name : unwritten) != variable->name ||
        (instance && (!instance->dimensions || instance->dimensions->next || instance->initializer))) {
        if (variable->name)
            report_error(sema->context, range, "this '%s' must have the instance name '%s[]'", name,
                         variable->name->text);
        else
            report_error(sema->context, range, "this '%s' cannot have an instance name", name);
        return false;
    }
    if (!variable->qualifiers.syntax && !variable->is_used)
        return require_available(sema->context, FEATURE_stage_blocks, syntax->word.range, "redeclaring '%s'", name) &&
               check_members_untouched(sema, block_of(variable->type), syntax->word.range);
    report_error(sema->context, syntax->word.range, "'%s' can be redeclared only once, and before its first use", name);
    report_note(sema->context, variable->range,
                variable->qualifiers.syntax ? "it is redeclared here" : "it is used here");
    return false;
}

/* GLSL 4.60, 7.1.7: the sources of a stage redeclare a block alike. */
static void repeat_block(Sema *sema, const Variable *variable, const AstDeclaration *syntax)
{
    const Type *block = without_arrays(variable->type);
    uint32_t count = 0;
    bool are_alike = true;
    for (const AstDeclaration *members = syntax->members; members; members = members->next)
        for (const AstDeclarator *declarator = members->declarators; declarator; declarator = declarator->next) {
            bool is_member = find_member(sema, block, declarator->word.name);
            count += is_member;
            are_alike &= is_member || is_listed_member(variable, declarator->word.name);
        }
    if (are_alike && count == part_count(block)) {
        redeclare_members(sema, variable, syntax);
        return;
    }
    report_link_error(sema->context, syntax->word.range, "every source of a stage must give '%s' the same members",
                      TYPE_NAME(block));
    report_note(sema->context, variable->range, "the other declaration is here");
}

bool redeclare_builtin_block(Sema *sema, const AstDeclaration *syntax, const Qualifiers *qualifiers)
{
    const Name *name = syntax->word.name;
    if (strncmp(name->text, "gl_", strlen("gl_")) != 0)
        return false;
    Variable *variable = find_builtin_block(sema, name->text, qualifiers->storage, syntax->word.range);
    if (!variable && has_feature(sema, FEATURE_reserved_names, syntax->word.range))
        return false;
    if (!variable) {
        report_error(sema->context, syntax->word.range, "%s shaders have no built-in '%s' block named '%s'",
                     stage_description(sema->context->stage), qualifier_name(qualifiers->storage), name->text);
        return true;
    }
    if (variable->qualifiers.syntax && is_in_other_source(sema, variable->range)) {
        if (block_of(variable->type)) /* NULL after an error in its array size */
            repeat_block(sema, variable, syntax);
        variable->qualifiers.syntax = qualifiers->syntax;
        return true;
    }
    Qualifiers effective = without_location(sema, *qualifiers, variable->builtin, name->text);
    if (!check_block_redeclaration(sema, variable, syntax, &effective) ||
        !check_layout(sema, effective.layout, variable->builtin, name->text))
        return true;
    const Structure *original = block_of(variable->type);
    merge_qualifiers(sema, &variable->qualifiers, effective, variable, variable->builtin);
    variable->range = syntax->word.range;
    variable->type = redeclare_members(sema, variable, syntax);
    if (syntax->declarators)
        variable->type = apply_dimensions(sema, variable->type, syntax->declarators->dimensions);
    else if (variable->name)
        variable->type = unsized_array_type(sema->types, variable->type, variable->range);
    else
        bind_builtin_members(sema, variable, original);
    if (variable->type->kind == TYPE_ARRAY)
        size_arrayed_variable(sema, variable);
    if (is_output(variable) && block_of(variable->type))
        declare_reordered_feedback(sema, variable, in_written_order(sema, without_arrays(variable->type), syntax));
    return true;
}
