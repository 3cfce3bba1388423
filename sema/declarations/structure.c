#include "sema/declarations/structure.h"

#include "sema/analyzer/nodes.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/scope.h"
#include "sema/declarations/block.h"
#include "sema/declarations/function.h"
#include "sema/declarations/sharing.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/default_precision.h"
#include "sema/qualifiers/qualifier.h"

enum { MOST_MEMBERS = 16383 }; /* SPIR-V 1.6, 2.17 */

static Qualifiers analyze_member_qualifiers(Sema *sema, const Structure *structure, const AstQualifier *syntax)
{
    Qualifier storage = structure->qualifiers.storage;
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax, structure->is_block ? SITE_MEMBER : SITE_OTHER, storage);
    if (!qualifiers.words && !qualifiers.storage)
        return qualifiers;
    QualifierSet allowed = qualifiers_of_group(GROUP_PRECISION) | QUALIFIERS_ON_MEMBER;
    restrict_qualifiers(sema, &qualifiers, QUALIFIERS_ON_MEMBER | ~QUALIFIERS_ON_BLOCK, "a member");
    if (structure->is_block)
        ignore_qualifiers(sema, &qualifiers, qualifiers_of_group(GROUP_MEMORY) & ~block_qualifiers(storage),
                          "an input or output");
    if (has_feature(sema, FEATURE_bindless, syntax->word.range)) /* a member may then be an image */
        allowed |= qualifiers_of_group(GROUP_MEMORY);
    if (structure->is_block)
        restrict_to(sema, &qualifiers,
                    storage_bit(storage) |
                        (is_overlay_storage(storage) ? STORAGE_BIT(uniform) | STORAGE_BIT(buffer) : 0),
                    allowed | block_qualifiers(storage),
                    arena_format(sema->arena, "a member of this '%s' block", qualifier_name(storage)));
    else
        restrict_to(sema, &qualifiers, 0, allowed, "a struct's member");
    return qualifiers;
}

/* Allows an unsized array in a block. block.c checks those once it knows which member is the last. */
static bool check_member_type(Sema *sema, const Structure *structure, const Member *member)
{
    const Type *type = member->type;
    const char *name = member->name->text;
    if (type == VOID_TYPE)
        report_error(sema->context, member->range, "the member '%s' cannot be 'void'", name);
    else if (type->kind == TYPE_ARRAY && (structure->is_block ? type->element : type)->contains & CONTAINS_UNSIZED)
        report_error(sema->context, member->range, "the member '%s' needs a size in %s", name,
                     structure->is_block ? "every dimension but the first" : "every dimension");
    else if (is_overlay_storage(structure->qualifiers.storage) && !(type->contains & CONTAINS_SUB_BYTE))
        return true;
    else if (structure->is_block &&
             (type->contains & CONTAINS_OPAQUE || !fits_storage(type, structure->qualifiers.storage, true)))
        report_error(sema->context, member->range, "a block cannot hold '%s': declare '%s' outside it", TYPE_NAME(type),
                     name);
    else
        return !has_trait(type, TRAIT_solitary) ||
               !report_pedantic(sema->context, member->range, "a struct cannot hold '%s': declare '%s' outside it",
                                TYPE_NAME(type), name);
    return false;
}

static const Type *analyze_member_type(Sema *sema, const Structure *structure, const AstDeclaration *syntax,
                                       Qualifiers *qualifiers)
{
    if (syntax->kind == AST_BLOCK)
        return analyze_member_reference(sema, structure, syntax, qualifiers);
    *qualifiers = analyze_member_qualifiers(sema, structure, syntax->qualifiers);
    if (syntax->type->kind == AST_STRUCT && !has_feature(sema, FEATURE_nested_structs, syntax->type->range))
        report_error(sema->context, syntax->type->word.range,
                     "a struct cannot be defined inside a struct or block: define it first");
    const Type *base = analyze_type(sema, syntax->type);
    settle_precision(sema, qualifiers, base, syntax->type->range);
    return base;
}

static void analyze_member(Sema *sema, Type *type, const AstDeclaration *syntax)
{
    Qualifiers qualifiers = {0};
    const Type *base = analyze_member_type(sema, type->structure, syntax, &qualifiers);
    for (const AstDeclarator *declarator = syntax->declarators; declarator; declarator = declarator->next) {
        Member member = {.name = declarator->word.name, .range = declarator->word.range, .qualifiers = qualifiers};
        member.builtin = annotated_builtin(&qualifiers);
        member.type = apply_dimensions(sema, base, declarator->dimensions);
        /* The members of a block without an instance name are checked when they become symbols. Translated shaders
         * name a struct's members after the built-ins that they carry, which glslc allows. */
        if (!type->structure->is_block && !member.name->word->variable)
            check_declared_name(sema, member.name, member.range, report_pedantic);
        if (declarator->initializer)
            report_error(sema->context, declarator->initializer->range, "the member '%s' cannot have an initializer",
                         member.name->text);
        if (!check_member_type(sema, type->structure, &member))
            member.type = ERROR_TYPE;
        add_member(sema, type, member);
    }
}

void analyze_members(Sema *sema, Type *type, const AstDeclaration *members)
{
    if (!members && !sema->unit->has_syntax_errors)
        report_error(sema->context, type->structure->range, "'%s' needs at least one member", TYPE_NAME(type));
    for (; members; members = members->next)
        analyze_member(sema, type, members);
    if (type->structure->members.count > MOST_MEMBERS)
        report_error(sema->context, type->structure->range, "'%s' has more than the %d members that SPIR-V allows",
                     TYPE_NAME(type), MOST_MEMBERS);
    complete_struct_type(sema->types, type);
    FOR_EACH(member, &type->structure->members)
        type->contains |= has_trait(member->type, TRAIT_solitary) ? CONTAINS_SOLITARY : 0;
}

const Type *analyze_struct(Sema *sema, const AstExpression *syntax)
{
    Type *type = new_struct_type(sema, syntax->word.name, syntax->word.range);
    analyze_members(sema, type, syntax->members);
    if (!syntax->word.name)
        return type;
    Symbol *symbol = declare_symbol(sema, SYMBOL_TYPE, syntax->word.name, syntax->word.range);
    if (!at_global_scope(sema))
        return symbol->type = type;
    check_builtin_function_name(sema, syntax->word.name, syntax->word.range);
    return symbol->type = share_struct(sema, type);
}
