#include "sema/declarations/block.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/nodes.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/declarations/agreement.h"
#include "sema/declarations/sharing.h"
#include "sema/declarations/structure.h"
#include "sema/expressions/conversion.h"
#include "sema/interface/redeclaration.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"
#include "sema/qualifiers/qualifier.h"
#include "sema/resources/backing.h"
#include "sema/resources/block_layout.h"
#include "sema/resources/storage.h"

QualifierSet block_qualifiers(Qualifier storage)
{
    QualifierSet set = QUALIFIERS_ON_BLOCK;
    if (storage == QUALIFIER_in || storage == QUALIFIER_out)
        return set | stage_qualifiers();
    /* Memory qualifiers mean nothing on a uniform block, but glslc allows them and shaders have them. */
    return storage == QUALIFIER_buffer || storage == QUALIFIER_uniform || storage == QUALIFIER_shared ||
                   is_overlay_storage(storage)
               ? set | qualifiers_of_group(GROUP_MEMORY)
               : set;
}

/* ESSL 3.20, 4.1.9: there are no implicit sizes. */
static void check_members(Sema *sema, const Structure *block)
{
    Qualifier storage = block->qualifiers.storage;
    bool is_stage_block = storage == QUALIFIER_in || storage == QUALIFIER_out;
    FOR_EACH(member, &block->members) {
        if (is_stage_block && member->type->contains & CONTAINS_REFERENCE)
            report_error(sema->context, member->range,
                         "'%s' cannot pass a buffer reference between stages: pass a 'uvec2'", member->name->text);
        else if (is_unsized(member->type) && is_es(sema->context) && !is_stage_block &&
                 (storage != QUALIFIER_buffer || member != &LAST(&block->members)))
            (member == &LAST(&block->members) && has_feature(sema, FEATURE_unsized_uniform_arrays, member->range)
                 ? report_pedantic
                 : report_error)(sema->context, member->range,
                                 "'%s' needs a size: only the last member of a buffer may go without",
                                 member->name->text);
        else if (storage != QUALIFIER_uniform && storage != QUALIFIER_buffer && storage != QUALIFIER_shared &&
                 !is_stage_block)
            require_arithmetic(sema, member->type, member->range);
    }
}

static Type *new_reference(Sema *sema, AstWord name)
{
    Type *block = new_struct_type(sema, name.name, name.range), *reference = new_type(sema->types, TYPE_REFERENCE);
    reference->element = block;
    reference->contains = CONTAINS_REFERENCE;
    reference->scalar_count = 1;
    return reference;
}

/* The block of the reference type with this name, which an earlier declaration or source may have made. */
static Type *reference_block(Sema *sema, AstWord name)
{
    const Symbol *symbol = name.name->symbol;
    const Type *known =
        symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_REFERENCE ? symbol->type : NULL;
    if (known)
        index_name(sema, name);
    if (known && (!part_count(known->element) || is_in_other_source(sema, known->element->structure->range)))
        return (Type *)known->element;
    const Type *reference = symbol ? NULL : map_find(&sema->sharing.references, (MapKey){name.name->id, 0});
    reference = reference ? reference : new_reference(sema, name);
    if (sema->sharing.is_on)
        map_store(sema->arena, &sema->sharing.references, (MapKey){name.name->id, 0}, (Type *)reference);
    declare_symbol(sema, SYMBOL_TYPE, name.name, name.range)->type = reference;
    return (Type *)reference->element;
}

void forward_declare_reference(Sema *sema, const Qualifiers *qualifiers, AstWord name)
{
    const Symbol *symbol = name.name->symbol;
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_REFERENCE)
        return;
    Structure *block = reference_block(sema, name)->structure;
    if (!block->members.count)
        block->qualifiers = *qualifiers;
}

/* glslc lets a block reuse the instance name of an earlier block of another storage. The name still
 * means the instance. */
static bool names_other_instance(const Structure *block)
{
    const Symbol *symbol = block->name->symbol;
    return symbol && symbol->kind == SYMBOL_VARIABLE && symbol->depth && block_of(symbol->variable->type) &&
           symbol->variable->qualifiers.storage != block->qualifiers.storage;
}

/* A block name may be used once for each storage (in, out, uniform, buffer), and for nothing else at global scope. */
static void declare_block_name(Sema *sema, Structure *block)
{
    MapKey key = {block->name->id, block->qualifiers.storage};
    const Structure *earlier = map_find(&sema->declarations.block_names, key);
    map_store(sema->arena, &sema->declarations.block_names, key, block);
    if (earlier) {
        report_error(sema->context, block->range, "there is already a '%s' block named '%s'",
                     qualifier_name(block->qualifiers.storage), block->name->text);
        report_note(sema->context, earlier->range, "the earlier block is here");
    } else if (names_other_instance(block)) {
        report_pedantic(sema->context, block->range, "'%s' is already declared in this scope", block->name->text);
    } else if (!block->name->symbol || block->name->symbol->kind != SYMBOL_BLOCK) {
        declare_symbol(sema, SYMBOL_BLOCK, block->name, block->range);
    }
}

/* `variable` is NULL if the declaration is faulty. */
static void declare_instance_names(Sema *sema, const Structure *block, const AstDeclarator *instance,
                                   Variable *variable)
{
    if (instance)
        declare_symbol(sema, variable ? SYMBOL_VARIABLE : SYMBOL_ERROR, instance->word.name, instance->word.range)
            ->variable = variable;
    for (uint32_t i = 0; !instance && i < block->members.count; i++) {
        const Member *member = &block->members.items[i];
        Symbol *symbol = declare_symbol(sema, variable ? SYMBOL_MEMBER : SYMBOL_ERROR, member->name, member->range);
        symbol->variable = variable;
        symbol->member = i;
    }
}

/* Returns false if the block is one that an earlier source has declared. */
static bool declare_instance(Sema *sema, const Type *type, const AstDeclarator *instance)
{
    const Structure *block = type->structure;
    Variable declared = {instance ? instance->word.name : NULL, instance ? instance->word.range : block->range,
                         instance ? apply_dimensions(sema, type, instance->dimensions) : type, block->qualifiers};
    if (instance && instance->initializer)
        report_error(sema->context, instance->initializer->range, "the block '%s' cannot have an initializer",
                     block->name->text);
    Variable *variable = find_shared_global(sema, &declared);
    if (variable) {
        declare_instance_names(sema, block, instance, merge_global(sema, variable, &declared) ? variable : NULL);
        return false;
    }
    variable = new_global(sema->unit, declared.name, declared.range, declared.type, declared.qualifiers);
    declare_instance_names(sema, block, instance, variable);
    publish_global(sema, variable);
    if (block->members.count && block->members.items[0].builtin)
        variable->builtin = arena_copy(sema->arena, &(VariableRow){.kind = BUILTIN_BLOCK}, sizeof(VariableRow));
    else if (variable->type->kind == TYPE_ARRAY && is_unsized(variable->type->element))
        report_error(sema->context, variable->range, "the array '%s' needs a size in every dimension but the first",
                     variable->name->text);
    else if (variable->type->kind != TYPE_ERROR)
        check_interface_variable(sema, variable);
    return true;
}

static Variable whole_block(const Type *type)
{
    return (Variable){NULL, type->structure->range, type, type->structure->qualifiers};
}

/* Returns false if the block's scope or storage rules it out altogether. */
static bool check_block_qualifiers(Sema *sema, Qualifiers *qualifiers, AstWord name)
{
    const QualifierSet of_members = QUALIFIER_BIT(smooth) | QUALIFIER_BIT(flat) | QUALIFIER_BIT(noperspective) |
                                    QUALIFIER_BIT(centroid) | QUALIFIER_BIT(sample) | QUALIFIER_BIT(invariant);
    Qualifier storage = qualifiers->storage;
    if (!at_global_scope(sema)) {
        report_error(sema->context, name.range, "the block '%s' must be declared at global scope", name.name->text);
        return false;
    }
    if (!storage || storage == QUALIFIER_inout) {
        report_error(sema->context, name.range, "the block '%s' must be 'uniform', 'buffer', 'in' or 'out'",
                     name.name->text);
        return false;
    }
    ignore_qualifiers(sema, qualifiers, qualifiers_of_group(GROUP_PRECISION), "a whole block: put it on the members");
    ignore_qualifiers(sema, qualifiers, qualifiers_of_group(GROUP_MEMORY) & ~block_qualifiers(storage),
                      "an input or output");
    QualifierSet of_values = storage == QUALIFIER_in ? QUALIFIER_BIT(nonuniformEXT) : 0;
    restrict_qualifiers(sema, qualifiers, (block_qualifiers(storage) | of_values) & ~of_members,
                        arena_join(sema->arena, "a whole '", qualifier_name(storage), "' block"));
    if (storage == QUALIFIER_uniform)
        require_available(sema->context, FEATURE_uniform_blocks, name.range, "a 'uniform' block");
    if (storage == QUALIFIER_shared &&
        require_available(sema->context, FEATURE_shared_blocks, name.range, "a 'shared' block"))
        require_available(sema->context, FEATURE_shared_block_target, name.range, "a 'shared' block");
    return true;
}

static BlockNote define_block(Sema *sema, Type *type, Qualifiers qualifiers, const AstDeclaration *syntax)
{
    Structure *block = type->structure;
    block->is_block = true;
    block->range = syntax->word.range;
    BlockNote note = settle_block_layout(sema, &qualifiers, block->qualifiers.syntax ? &block->qualifiers : NULL);
    note.block = block;
    block->qualifiers = qualifiers;
    analyze_members(sema, type, syntax->members);
    if (!is_overlay_storage(qualifiers.storage))
        check_members(sema, block);
    return note;
}

/* A buffer reference's block that is defined in place, as a member. The type takes the member's name. */
const Type *analyze_member_reference(Sema *sema, const Structure *outer, const AstDeclaration *syntax,
                                     Qualifiers *of_member)
{
    AstWord name = syntax->word;
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_BLOCK | SITE_MEMBER, QUALIFIER_NONE);
    if (qualifiers.storage != QUALIFIER_buffer || !find_layout(qualifiers.layout, LAYOUT_buffer_reference) ||
        (outer->is_block ? !is_overlay_storage(outer->qualifiers.storage)
                         : !has_feature(sema, FEATURE_nested_blocks, name.range)))
        return expression_error(sema, name.range,
                                "the block '%s' cannot stand inside another: only a heap may hold a "
                                "'layout(buffer_reference) buffer' block",
                                name.name->text)
            ->type;
    if (!check_block_qualifiers(sema, &qualifiers, name))
        return ERROR_TYPE;
    const LayoutSetting *offset = find_layout(qualifiers.layout, LAYOUT_offset);
    if (offset && outer->is_block) {
        prepend_setting(sema->arena, &of_member->layout, offset);
        remove_settings(sema->arena, &qualifiers.layout, LAYOUT_offset);
    }
    refuse_layout(sema, &qualifiers, LAYOUT_offset, "a struct's member");
    const Type *reference = new_reference(sema, name);
    Type *type = (Type *)reference->element;
    enter_nesting(sema, name.range);
    BlockNote note = define_block(sema, type, qualifiers, syntax);
    PUSH(sema->arena, &sema->unit->blocks, note);
    leave_nesting(sema);
    return reference;
}

void analyze_block(Sema *sema, const AstDeclaration *syntax)
{
    bool is_builtin = strncmp(syntax->word.name->text, "gl_", strlen("gl_")) == 0;
    Qualifiers qualifiers =
        analyze_qualifiers(sema, syntax->qualifiers, SITE_BLOCK | (is_builtin ? SITE_INERT : 0), QUALIFIER_NONE);
    if (!check_block_qualifiers(sema, &qualifiers, syntax->word) || redeclare_builtin_block(sema, syntax, &qualifiers))
        return;

    bool is_reference = find_layout(qualifiers.layout, LAYOUT_buffer_reference);
    Type *referent = is_reference ? reference_block(sema, syntax->word) : NULL;
    bool is_repeated = referent && part_count(referent); /* an earlier source has defined it */
    Type *type = referent && !is_repeated ? referent : new_struct_type(sema, syntax->word.name, syntax->word.range);
    if (!is_reference)
        apply_backing(sema->context, syntax->word.name, syntax->word.range, &qualifiers);
    BlockNote note = define_block(sema, type, qualifiers, syntax);
    Structure *block = note.block;
    if (is_repeated) {
        Variable earlier = whole_block(referent), later = whole_block(type);
        check_agreement(sema->context, IN_ONE_STAGE, &earlier, &later);
    }
    const QualifierRules *rules = handle_rules(type);
    if (rules) {
        rules->declare_handle_type(sema, type, syntax->declarators);
        PUSH(sema->arena, &sema->unit->blocks, note);
        return;
    }
    if (is_reference || syntax->declarators)
        FOR_EACH(member, &block->members)
            check_declared_name(sema, member->name, member->range, report_error);
    if (!is_reference)
        declare_block_name(sema, block);
    if (!is_reference || syntax->declarators)
        is_repeated = !declare_instance(sema, type, syntax->declarators);
    if (!is_repeated)
        PUSH(sema->arena, &sema->unit->blocks, note);
}
