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

/* The type stays, except that an array without a size may get one. */
static bool redeclare_type(Sema *sema, const Type *original, const Type *type, AstWord word)
{
    bool has_same_elements =
        type->kind == TYPE_ARRAY && original->kind == TYPE_ARRAY && type->element == original->element;
    if (type->kind == TYPE_ERROR)
        return false;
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

static bool suits_builtin(const LayoutRow *layout, const VariableRow *row)
{
    LayoutName group = layout->group;
    if (group == LAYOUT_origin_upper_left || group == LAYOUT_pixel_center_integer)
        return row->builtin == SpvBuiltInFragCoord;
    if (group == LAYOUT_depth)
        return row->builtin == SpvBuiltInFragDepth;
    return group != LAYOUT_location && group != LAYOUT_component && group != LAYOUT_index;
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

/* A redeclaration may add 'invariant' and 'precise', change the precision, and repeat the qualifiers it has. */
static void merge_qualifiers(Sema *sema, Qualifiers *original, Qualifiers written, const Variable *variable)
{
    QualifierSet addable =
        QUALIFIER_BIT(precise) | qualifiers_of_group(GROUP_PRECISION) |
        (can_be_invariant(sema->context, variable->qualifiers.storage) ? QUALIFIER_BIT(invariant) : 0);
    ignore_qualifiers(sema, &written, QUALIFIER_BIT(nonuniformEXT) | (is_output(variable) ? 0 : QUALIFIER_BIT(smooth)),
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
static bool redeclare_fragment_layout(Sema *sema, const Variable *variable, const LayoutSetting *layout, AstWord word)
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
    for (const LayoutSetting *setting = layout; setting; setting = setting->next)
        if (find_layout(layout, setting->row->group) == setting)
            set_shader_layout(sema, setting);
    return true;
}

static void redeclare_symbol(Sema *sema, const Symbol *symbol, const AstDeclarator *syntax, const Type *type,
                             const Qualifiers *qualifiers)
{
    Variable *variable = symbol->variable;
    Member *member = symbol->kind == SYMBOL_MEMBER ? &block_of(variable->type)->members.items[symbol->member] : NULL;
    const VariableRow *row = member ? member->builtin : variable->builtin;
    AstWord word = syntax->word;
    const char *name = word.name->text;
    if (!is_redeclarable(sema, row, word.range)) {
        report_error(sema->context, word.range, "the built-in '%s' cannot be redeclared%s", name,
                     member ? " by itself: redeclare the block 'gl_PerVertex'" : ": remove this declaration");
    } else if (qualifiers->storage != variable->qualifiers.storage) {
        report_error(sema->context, word.range, "'%s' must be redeclared as '%s'", name,
                     qualifier_name(variable->qualifiers.storage));
    } else if (syntax->initializer) {
        report_error(sema->context, syntax->initializer->range, "the built-in '%s' cannot have an initializer", name);
    } else if (member && ((variable->qualifiers.syntax && sema->context->options.pedantic) || qualifiers->layout)) {
        report_error(sema->context, word.range, "redeclare '%s' inside the block 'gl_PerVertex' instead", name);
    } else if (check_layout(sema, qualifiers->layout, row, name) &&
               redeclare_type(sema, member ? member->type : variable->type, type, word) &&
               ((row->builtin != SpvBuiltInFragCoord && row->builtin != SpvBuiltInFragDepth) ||
                redeclare_fragment_layout(sema, variable, qualifiers->layout, word))) {
        bool is_repeated = variable->qualifiers.syntax && is_in_other_source(sema, variable->range);
        merge_qualifiers(sema, member ? &member->qualifiers : &variable->qualifiers, *qualifiers, variable);
        if (member)
            member->range = word.range;
        else if (is_output(variable) && !is_repeated)
            declare_feedback(sema, variable);
    }
}

bool redeclare_builtin_variable(Sema *sema, const AstDeclarator *syntax, const Type *type, const Qualifiers *qualifiers)
{
    AstWord word = syntax->word;
    if (!word.name->word->variable)
        return false;
    const Symbol *symbol = find_symbol(sema, word.name, word.range);
    if (!symbol)
        return !has_feature(sema, FEATURE_reserved_names, word.range) &&
               report_unavailable_variable(sema, word.name, word.range);
    if (symbol->depth)
        return false;
    if (has_feature(sema, FEATURE_reserved_names, word.range) && symbol->variable->constness)
        return false;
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

/* Marks the member as kept, in `kept`, which parallels the block's members. */
static void redeclare_member(Sema *sema, const Variable *variable, AstWord word, const Type *type,
                             const Qualifiers *qualifiers, bool *kept)
{
    const Type *block = without_arrays(variable->type);
    Member *member = find_member(sema, block, word.name);
    if (!member) {
        const VariableRow *row = &variable_rows[word.name->word->variable];
        if (is_listed_member(variable, word.name))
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
        merge_qualifiers(sema, &member->qualifiers, *qualifiers, variable);
    member->range = word.range;
    *is_kept = true;
}

/* The members keep their built-in order, so that two stages agree however each lists them. */
static const Type *redeclare_members(Sema *sema, const Variable *variable, const AstDeclaration *syntax)
{
    const Structure *original = block_of(variable->type);
    bool *kept = NEW_ARRAY(sema->arena, bool, original->members.count);
    for (const AstDeclaration *members = syntax->members; members; members = members->next) {
        if (members->kind != AST_VARIABLES)
            continue;
        Qualifiers qualifiers =
            analyze_qualifiers(sema, members->qualifiers, SITE_MEMBER, variable->qualifiers.storage);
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

static bool check_block_redeclaration(Sema *sema, const Variable *variable, const AstDeclaration *syntax)
{
    const AstDeclarator *instance = syntax->declarators;
    const char *name = syntax->word.name->text;
    Range range = instance ? instance->word.range : syntax->word.range;
    if ((instance ? instance->word.name : NULL) != variable->name ||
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
        repeat_block(sema, variable, syntax);
        return true;
    }
    if (!check_block_redeclaration(sema, variable, syntax) ||
        !check_layout(sema, qualifiers->layout, variable->builtin, name->text))
        return true;
    const Structure *original = block_of(variable->type);
    merge_qualifiers(sema, &variable->qualifiers, *qualifiers, variable);
    variable->range = syntax->word.range;
    variable->type = redeclare_members(sema, variable, syntax);
    if (syntax->declarators)
        variable->type = apply_dimensions(sema, variable->type, syntax->declarators->dimensions);
    else
        bind_builtin_members(sema, variable, original);
    if (variable->type->kind == TYPE_ARRAY)
        size_arrayed_variable(sema, variable);
    if (is_output(variable) && block_of(variable->type))
        declare_feedback(sema, variable);
    return true;
}
