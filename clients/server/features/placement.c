#include "clients/server/features/placement.h"

typedef VECTOR(LayoutRule) LayoutRules;

static void add_rule(Arena *arena, Map *rules, Structure *structure, LayoutRule rule)
{
    MapKey key = {(uintptr_t)structure, 0};
    LayoutRules *known = map_find(rules, key);
    if (!known)
        map_store(arena, rules, key, known = NEW(arena, LayoutRules));
    FOR_EACH(other, known)
        if (is_same_rule(*other, rule))
            return;
    PUSH(arena, known, rule);
    FOR_EACH(member, &structure->members)
        if (without_arrays(member->type)->kind == TYPE_STRUCT)
            add_rule(arena, rules, without_arrays(member->type)->structure, member_rule(member, rule));
}

/* GLSL 4.60, 4.4.5: the offsets in a 'shared' or 'packed' block are the driver's, and OpenGL's default is 'shared'. */
static bool has_fixed_layout(const Context *context, Structure *block)
{
    const LayoutSetting *packing = find_layout(block->qualifiers.layout, LAYOUT_packing);
    if (block_rule(block).packing == PACKING_NONE)
        return false;
    FOR_EACH(member, &block->members)
        if (member->type == ERROR_TYPE)
            return false;
    if (lay_out_struct(context->arena, block, block_rule(block))->extent.is_unknown)
        return false;
    return packing ? packing->row->name != LAYOUT_shared && packing->row->name != LAYOUT_packed
                   : !context->options.without_spirv;
}

Map find_layout_rules(const Analysis *analysis)
{
    Map rules = {0};
    FOR_EACH(mention, &analysis->index->mentions) {
        bool begins_structure = mention->kind == MENTION_MEMBER && mention->declares && mention->member == 0;
        Structure *block = begins_structure ? structure_of(mention) : NULL;
        if (block && block->is_block && has_fixed_layout(analysis->context, block))
            add_rule(analysis->context->arena, &rules, block, block_rule(block));
    }
    return rules;
}

Placements place_member(Arena *arena, const Map *rules, const Mention *member)
{
    static const char packings[][8] = {
        [PACKING_STD140] = "std140", [PACKING_STD430] = "std430", [PACKING_SCALAR] = "scalar"};
    Structure *structure = structure_of(member);
    const Member *members = structure->members.items;
    const LayoutRules *known = map_find(rules, (MapKey){(uintptr_t)structure, 0});
    Placements placements = {0};
    for (uint32_t i = 0, index = member->member; known && i < known->count; i++) {
        LayoutRule rule = known->items[i];
        const uint64_t *offsets = lay_out_struct(arena, structure, rule)->offsets;
        uint64_t used =
            index ? offsets[index - 1] + measure_member(arena, structure, &members[index - 1], rule).size : 0;
        PUSH(arena, &placements,
             (Placement){packings[rule.packing], offsets[index], offsets[index] > used ? offsets[index] - used : 0,
                         measure_member(arena, structure, &members[index], rule)});
    }
    return placements;
}

const char *describe_placements(Arena *arena, const Placements *placements, const Member *member)
{
    Text text = {0};
    text_append(arena, &text, "", 0);
    FOR_EACH(place, placements) {
        text_format(arena, &text, "In %s: offset %llu", place->packing, (unsigned long long)place->offset);
        if (!is_unsized(member->type))
            text_format(arena, &text, ", size %llu", (unsigned long long)place->extent.size);
        if (place->extent.stride)
            text_format(arena, &text, ", stride %llu", (unsigned long long)place->extent.stride);
        text_format(arena, &text, ".\n");
    }
    return text.items;
}
