#include "sema/declarations/sharing.h"

#include "base/hash.h"
#include "sema/declarations/agreement.h"
#include "sema/program/memory_layout.h"
#include "sema/program/overlay.h"
#include "sema/qualifiers/layout.h"

static MapKey block_key(const Structure *block)
{
    return (MapKey){block->name->id, block->qualifiers.storage};
}

/* GLSL 4.60, 4.3.9: the members of a block without an instance name are global names too. */
static void claim_name(Sema *sema, const Name *name, Range range, Variable *owner)
{
    const Variable *earlier = map_find(&sema->sharing.variables, (MapKey){name->id, 0});
    if (earlier && is_in_other_source(sema, earlier->range)) {
        report_link_error(sema->context, range, "another source of this stage already has a global '%s': rename one",
                          name->text);
        report_note(sema->context, earlier->range,
                    earlier->name ? "it is declared here" : "it is a member of this block");
    }
    map_store(sema->arena, &sema->sharing.variables, (MapKey){name->id, 0}, owner);
}

/* An overlay has no memory to share, so each source may have its own. */
void publish_global(Sema *sema, Variable *variable)
{
    if (!sema->sharing.is_on || is_overlay(variable))
        return;
    const Structure *block = block_of(variable->type);
    if (!block) {
        claim_name(sema, variable->name, variable->range, variable);
        return;
    }
    map_store(sema->arena, &sema->sharing.blocks, block_key(block), variable);
    for (uint32_t i = 0; !variable->name && i < block->members.count; i++)
        claim_name(sema, block->members.items[i].name, block->members.items[i].range, variable);
}

Variable *find_shared_global(Sema *sema, const Variable *later)
{
    if (!sema->sharing.is_on)
        return NULL;
    const Structure *block = block_of(later->type);
    Variable *earlier = block ? map_find(&sema->sharing.blocks, block_key(block))
                              : map_find(&sema->sharing.variables, (MapKey){later->name->id, 0});
    return earlier && (block || earlier->name) && is_in_other_source(sema, earlier->range) ? earlier : NULL;
}

static void merge_qualifiers(Sema *sema, Qualifiers *earlier, const Qualifiers *later)
{
    earlier->words |= later->words & (QUALIFIER_BIT(invariant) | QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT));
    if (later->precision > earlier->precision)
        earlier->precision = later->precision;
    for (const LayoutSetting *setting = later->layout; setting; setting = setting->next) {
        LayoutName group = setting->row->group;
        if (group != LAYOUT_packing && group != LAYOUT_matrix_order && !find_layout(earlier->layout, group))
            prepend_setting(sema->arena, &earlier->layout, setting);
    }
}

/* Gives an earlier source's variable the initializer from a later source. Initializers run in the order of the globals,
 * and this one may read any global above it in its own source. So the variable moves to the end of the list, and an
 * unused copy fills its old slot. */
static void adopt_initializer(Sema *sema, Variable *variable, const Expression *initializer)
{
    VariableList *globals = &sema->program->globals;
    if (!initializer->constness && !variable->qualifiers.storage) {
        globals->items[variable->index] = arena_copy(sema->arena, variable, sizeof *variable);
        variable->index = globals->count;
        PUSH(sema->arena, globals, variable);
    }
    variable->initializer = initializer;
}

/* If an unsized array has just taken its length from `later`, it adopts that interned type, so that
 * pointers compare equal. */
static const Type *sized_type(const Type *earlier, const Type *later)
{
    return earlier->open && !later->open && earlier->element == later->element ? later : earlier;
}

bool merge_global(Sema *sema, Variable *earlier, const Variable *later)
{
    if (earlier->type == ERROR_TYPE || later->type == ERROR_TYPE ||
        !check_agreement(sema->context, IN_ONE_STAGE, earlier, later))
        return false;
    earlier->type = sized_type(earlier->type, later->type);
    merge_qualifiers(sema, &earlier->qualifiers, &later->qualifiers);
    if (later->initializer && !earlier->initializer)
        adopt_initializer(sema, earlier, later->initializer);
    Structure *block = block_of(earlier->type);
    for (uint32_t i = 0; block && i < block->members.count; i++) {
        Member *member = &block->members.items[i];
        const Member *other = &block_of(later->type)->members.items[i];
        member->type = sized_type(member->type, other->type);
        merge_qualifiers(sema, &member->qualifiers, &other->qualifiers);
    }
    return true;
}

static bool has_same_members(const Structure *a, const Structure *b)
{
    for (uint32_t i = 0; i < a->members.count && i < b->members.count; i++) {
        const Member *first = &a->members.items[i], *second = &b->members.items[i];
        if (first->name != second->name || first->type != second->type ||
            first->qualifiers.precision != second->qualifiers.precision ||
            (first->qualifiers.words ^ second->qualifiers.words) & QUALIFIER_BIT(precise))
            return false;
    }
    return a->members.count == b->members.count;
}

/* Structs whose hashes collide are stored under successive keys. */
const Type *share_struct(Sema *sema, const Type *type)
{
    if (!sema->sharing.is_on)
        return type;
    MapKey key = {type->structure->name->id, 0};
    FOR_EACH(member, &type->structure->members)
        key.second = hash_combine((uint32_t)key.second, (uint64_t)member->name->id << 32 | member->type->id);
    for (const Type *known; (known = map_find(&sema->sharing.structs, key)); key.second += (uint64_t)1 << 32)
        if (has_same_members(known->structure, type->structure))
            return known;
    map_store(sema->arena, &sema->sharing.structs, key, (Type *)type);
    return type;
}
