/* Interface blocks (GLSL 4.60, 4.3.9) and their layout (4.4.5), and the blocks that are buffer reference types. */
#include "sema/declarations/declaration.h"
#include "sema/types/memory_layout.h"

/* The block's own settings, then the defaults for its storage. */
static const LayoutSetting *with_defaults(Sema *sema, const LayoutSetting *own, const LayoutSetting *defaults)
{
    const LayoutSetting *first = defaults, **link = &first;
    for (; own && defaults; own = own->next) {
        LayoutSetting *copy = arena_copy(sema->arena, own, sizeof *own);
        copy->next = defaults;
        *link = copy;
        link = &copy->next;
    }
    return defaults ? first : own;
}

static void check_offset(Sema *sema, const Member *member, LayoutRule rule)
{
    const LayoutSetting *offset = find_layout(member->qualifiers.layout, LAYOUT_offset);
    uint32_t alignment = offset ? measure_type(sema->arena, member->type, member_rule(member, rule)).alignment : 1;
    if (offset && offset->value % alignment != 0)
        report_error(sema->context, offset->range, "offset %u of '%s' is not a multiple of its alignment, %u",
                     offset->value, member->name->text, alignment);
}

static void check_members(Sema *sema, Structure *block)
{
    LayoutRule rule = block_rule(block);
    FOR_EACH(member, &block->members) {
        if (member->type->contains & (CONTAINS_OPAQUE | CONTAINS_GENERIC))
            report_error(sema->context, member->range, "a block cannot hold '%s'", TYPE_NAME(member->type));
        else if (is_unsized(member->type) &&
                 (block->qualifiers.storage != QUALIFIER_buffer || member != &LAST(&block->members)))
            report_error(sema->context, member->range,
                         "'%s' needs a size: only the last member of a buffer may go without", member->name->text);
        else if (rule.packing && member->type->kind != TYPE_ERROR)
            check_offset(sema, member, rule);
    }
}

/* The block of the reference type with this name, which an earlier declaration may have made. */
static Type *reference_block(Sema *sema, AstWord name)
{
    const Symbol *symbol = name.name->symbol;
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_REFERENCE &&
        !part_count(symbol->type->element))
        return (Type *)symbol->type->element;
    Type *block = new_struct_type(sema, name.name, name.range), *reference = new_type(sema->types, TYPE_REFERENCE);
    reference->element = block;
    reference->contains = CONTAINS_REFERENCE;
    reference->scalar_count = 1;
    declare_symbol(sema, SYMBOL_TYPE, name.name, name.range)->type = reference;
    return block;
}

void declare_reference_ahead(Sema *sema, const Qualifiers *qualifiers, AstWord name)
{
    const Symbol *symbol = name.name->symbol;
    if (!symbol || symbol->kind != SYMBOL_TYPE || symbol->type->kind != TYPE_REFERENCE)
        reference_block(sema, name)->structure->qualifiers = *qualifiers;
}

/* A name may be used once in each of the interfaces, and for nothing else at global scope. */
static void declare_block_name(Sema *sema, Structure *block)
{
    MapKey key = {block->name->id, block->qualifiers.storage};
    const Structure *earlier = map_find(&sema->declarations.block_names, key);
    map_store(sema->arena, &sema->declarations.block_names, key, block);
    if (earlier) {
        report_error(sema->context, block->range, "there is already a '%s' block named '%s'",
                     qualifier_name(block->qualifiers.storage), block->name->text);
        report_note(sema->context, earlier->range, "the earlier block is here");
    } else if (!block->name->symbol || block->name->symbol->kind != SYMBOL_BLOCK) {
        declare_symbol(sema, SYMBOL_BLOCK, block->name, block->range);
    }
}

static void declare_instance(Sema *sema, const Type *type, const AstDeclarator *instance)
{
    const Structure *block = type->structure;
    Variable *variable =
        new_variable(sema, instance ? instance->word.name : NULL, instance ? instance->word.range : block->range,
                     instance ? apply_dimensions(sema, type, instance->dimensions) : type, block->qualifiers, true);
    if (instance && instance->initializer)
        report_error(sema->context, instance->initializer->range, "a block cannot have an initializer");
    if (instance)
        declare_symbol(sema, SYMBOL_VARIABLE, variable->name, variable->range)->variable = variable;
    for (uint32_t i = 0; !instance && i < block->members.count; i++) {
        Symbol *symbol =
            declare_symbol(sema, SYMBOL_MEMBER, block->members.items[i].name, block->members.items[i].range);
        symbol->variable = variable;
        symbol->member = i;
    }
    if (variable->type->kind != TYPE_ERROR)
        check_interface_variable(sema, variable);
}

void analyze_block(Sema *sema, const AstDeclaration *syntax)
{
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_BLOCK, QUALIFIER_NONE);
    restrict_qualifiers(sema, &qualifiers,
                        ~(QUALIFIER_BIT(const) | QUALIFIER_BIT(inout) | qualifiers_of_group(GROUP_PRECISION)),
                        "a block");
    if (!at_global_scope(sema) || !qualifiers.storage) {
        report_error(sema->context, syntax->word.range,
                     "a block must be global, and 'uniform', 'buffer', 'in' or 'out'");
        return;
    }
    if (redeclare_builtin_block(sema, syntax, &qualifiers))
        return;
    bool is_reference = find_layout(qualifiers.layout, LAYOUT_buffer_reference);
    if (!find_layout(qualifiers.layout, LAYOUT_push_constant))
        qualifiers.layout = with_defaults(sema, qualifiers.layout, sema->declarations.defaults[qualifiers.storage]);

    Type *type = is_reference ? reference_block(sema, syntax->word)
                              : new_struct_type(sema, syntax->word.name, syntax->word.range);
    type->structure->is_block = true;
    type->structure->qualifiers = qualifiers;
    analyze_members(sema, type, syntax->members);
    check_members(sema, type->structure);
    if (!is_reference)
        declare_block_name(sema, type->structure);
    if (!is_reference || syntax->declarators)
        declare_instance(sema, type, syntax->declarators);
}
