#include "driver/declaration.h"

typedef VECTOR(glslcc_qualifier) QualifierWords;

static void add_word(Arena *arena, QualifierWords *list, const char *name, uint32_t value)
{
    PUSH(arena, list, ((glslcc_qualifier){name, value}));
}

/* A member takes from its block the storage, the words such as 'readonly', the packing and the order of matrices. */
static void add_qualifiers(Context *context, QualifierWords *list, const Qualifiers *qualifiers, bool is_inherited)
{
    Arena *arena = context->arena;
    static const char precisions[][8] = {
        [PRECISION_LOW] = "lowp", [PRECISION_MEDIUM] = "mediump", [PRECISION_HIGH] = "highp"};
    if (storage_bit(qualifiers->storage))
        add_word(arena, list, qualifier_name(qualifiers->storage), 0);
    for (QualifierSet rest = qualifiers->words; rest; rest &= rest - 1)
        add_word(arena, list, qualifier_name(first_qualifier(rest)), 0);
    /* GLSL 4.60, 4.7: precision means nothing to desktop OpenGL. */
    if (qualifiers->precision && !is_inherited && (is_es(context) || context->options.client == CLIENT_VULKAN))
        add_word(arena, list, precisions[qualifiers->precision], 0);
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next) {
        LayoutName group = setting->row->group;
        if (find_layout(qualifiers->layout, group) == setting &&
            (!is_inherited || group == LAYOUT_packing || group == LAYOUT_matrix_order))
            add_word(arena, list, setting_name(setting), setting->value);
    }
}

/* What holds in a block unless it says otherwise. A driver's own packing is 'shared'. */
static void add_block_defaults(Context *context, QualifierWords *list, const Structure *block)
{
    static const char packings[][8] = {
        [PACKING_STD140] = "std140", [PACKING_STD430] = "std430", [PACKING_SCALAR] = "scalar"};
    Packing packing = block && block->is_block ? block_rule(block).packing : PACKING_NONE;
    if (packing && !find_layout(block->qualifiers.layout, LAYOUT_packing))
        add_word(context->arena, list, context->options.without_spirv ? "shared" : packings[packing], 0);
    if (packing)
        add_word(context->arena, list, "column_major", 0);
}

/* For a member of the block itself, and not of a struct in it. A driver chooses the offsets unless a packing is named.
 */
static void add_offset(Context *context, QualifierWords *list, Structure *block, const Member *member)
{
    if (!block || !block->is_block || !block_rule(block).packing)
        return;
    const LayoutSetting *packing = find_layout(block->qualifiers.layout, LAYOUT_packing);
    bool is_fixed = packing ? packing->row->name != LAYOUT_shared && packing->row->name != LAYOUT_packed
                            : !context->options.without_spirv;
    size_t index = ((uintptr_t)member - (uintptr_t)block->members.items) / sizeof *member;
    if (is_fixed && index < block->members.count)
        add_word(context->arena, list, "offset",
                 (uint32_t)lay_out_struct(context->arena, block, block_rule(block))->offsets[index]);
}

static bool has_member_locations(const Structure *block)
{
    for (uint32_t i = 0; block && i < block->members.count; i++)
        if (find_layout(block->members.items[i].qualifiers.layout, LAYOUT_location))
            return true;
    return false;
}

static bool is_smooth_by_default(const Context *context, Declared declared)
{
    const Qualifiers *qualifiers = &declared.variable->qualifiers;
    bool is_varying = context->stage == (qualifiers->storage == QUALIFIER_in ? STAGE_FRAGMENT : STAGE_VERTEX) &&
                      (qualifiers->storage == QUALIFIER_in || qualifiers->storage == QUALIFIER_out);
    return context->options.without_spirv && is_varying && !declared.variable->builtin &&
           !block_of(declared.variable->type) && !(qualifiers->words & interpolation_qualifiers());
}

static glslcc_type_kind public_kind(const Type *type)
{
    if (type->kind == TYPE_STRUCT)
        return type->structure->is_block ? GLSLCC_TYPE_BLOCK : GLSLCC_TYPE_STRUCT;
    if (type->kind == TYPE_REFERENCE)
        return GLSLCC_TYPE_REFERENCE;
    return is_numeric(type) ? GLSLCC_TYPE_NUMERIC : GLSLCC_TYPE_OPAQUE;
}

static const glslcc_declaration *describe_members(DeclarationCache *cache, Structure *structure, LayoutRule rule);

static glslcc_declaration describe_type(DeclarationCache *cache, const Member *member, const Type *type,
                                        LayoutRule rule, QualifierWords words)
{
    Context *context = cache->context;
    VECTOR(uint32_t) lengths = {0};
    for (; type->kind == TYPE_ARRAY; type = type->element)
        PUSH(context->arena, &lengths, type->length);
    glslcc_declaration declaration = {member ? member->name->text : "",
                                      type_name(context, type),
                                      public_kind(type),
                                      .columns = is_numeric(type) ? type->columns : 1,
                                      .rows = is_numeric(type) ? type->rows : 1,
                                      .array_lengths = lengths.items,
                                      .array_depth = lengths.count,
                                      .qualifiers = words.items,
                                      .qualifier_count = words.count};
    if (is_numeric(type) || type->kind == TYPE_IMAGE)
        declaration.scalar = type_name(context, component_type(type));
    if (type->kind == TYPE_STRUCT) {
        declaration.members =
            describe_members(cache, type->structure, type->structure->is_block ? block_rule(type->structure) : rule);
        declaration.member_count = type->structure->members.count;
    }
    return declaration;
}

static const glslcc_declaration *describe_members(DeclarationCache *cache, Structure *structure, LayoutRule rule)
{
    Arena *arena = cache->context->arena;
    MapKey key = {(uintptr_t)structure, (uint64_t)rule.packing << 1 | rule.row_major};
    glslcc_declaration *members = map_find(&cache->members, key);
    if (members)
        return members;
    members = NEW_ARRAY(arena, glslcc_declaration, structure->members.count);
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        QualifierWords words = {0};
        add_block_defaults(cache->context, &words, structure);
        if (rule.packing && !structure->is_block)
            add_word(arena, &words, rule.row_major ? "row_major" : "column_major", 0);
        if (structure->is_block)
            add_qualifiers(cache->context, &words, &structure->qualifiers, true);
        add_qualifiers(cache->context, &words, &member->qualifiers, false);
        add_offset(cache->context, &words, structure, member);
        members[i] = describe_type(cache, member, member->type, member_rule(member, rule), words);
    }
    map_store(arena, &cache->members, key, members);
    return members;
}

const glslcc_declaration *describe_declaration(DeclarationCache *cache, Declared declared)
{
    Arena *arena = cache->context->arena;
    const Assigned *assigned = declared.variable->assigned;
    Assignment location = declared.member ? declared.member->location : assigned->location;
    QualifierWords words = {0};
    add_block_defaults(cache->context, &words, block_of(declared.variable->type));
    add_qualifiers(cache->context, &words, &declared.variable->qualifiers, declared.member);
    if (declared.member)
        add_qualifiers(cache->context, &words, &declared.member->qualifiers, false);
    if (declared.member)
        add_offset(cache->context, &words, block_of(declared.variable->type), declared.member);
    if (is_smooth_by_default(cache->context, declared))
        add_word(arena, &words, "smooth", 0);
    if (declared.rule.row_major)
        add_word(arena, &words, "row_major", 0);
    if (has_trait(without_arrays(declared.type), TRAIT_counter) && assigned->offset.is_set)
        add_word(arena, &words, "offset", assigned->offset.value);
    if (declared.binding >= 0)
        add_word(arena, &words, "binding", (uint32_t)declared.binding);
    if (declared.binding >= 0 && assigned->set.value)
        add_word(arena, &words, "set", assigned->set.value);
    /* A driver would choose its own automatic locations. */
    if (location.is_set && (!cache->context->options.without_spirv ||
                            (declared.member && has_member_locations(block_of(declared.variable->type)))))
        add_word(arena, &words, "location", location.value);
    glslcc_declaration declaration = describe_type(cache, declared.member, declared.type, declared.rule, words);
    return arena_copy(arena, &declaration, sizeof declaration);
}
