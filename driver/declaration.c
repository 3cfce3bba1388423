#include "driver/declaration.h"

#include "sema/program/memory_layout.h"

typedef VECTOR(glslcc_qualifier) QualifierWords;

static void add_word(Arena *arena, QualifierWords *list, const char *name, uint32_t value)
{
    PUSH(arena, list, ((glslcc_qualifier){name, value}));
}

/* A member takes from its block the storage, the words such as 'readonly', the packing and the order of matrices. */
static void add_qualifiers(Arena *arena, QualifierWords *list, const Qualifiers *qualifiers, bool is_inherited)
{
    static const char precisions[][8] = {
        [PRECISION_LOW] = "lowp", [PRECISION_MEDIUM] = "mediump", [PRECISION_HIGH] = "highp"};
    if (storage_bit(qualifiers->storage))
        add_word(arena, list, qualifier_name(qualifiers->storage), 0);
    for (QualifierSet rest = qualifiers->words; rest; rest &= rest - 1)
        add_word(arena, list, qualifier_name(first_qualifier(rest)), 0);
    if (qualifiers->precision && !is_inherited)
        add_word(arena, list, precisions[qualifiers->precision], 0);
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next) {
        LayoutName group = setting->row->group;
        if (find_layout(qualifiers->layout, group) == setting &&
            (!is_inherited || group == LAYOUT_packing || group == LAYOUT_matrix_order))
            add_word(arena, list, setting_name(setting), setting->value);
    }
}

/* For a block that names no packing. A driver's own is 'shared'. */
static void add_default_packing(Context *context, QualifierWords *list, const Structure *block)
{
    static const char packings[][8] = {
        [PACKING_STD140] = "std140", [PACKING_STD430] = "std430", [PACKING_SCALAR] = "scalar"};
    Packing packing = block && block->is_block ? block_rule(block).packing : PACKING_NONE;
    if (packing && !find_layout(block->qualifiers.layout, LAYOUT_packing))
        add_word(context->arena, list, context->options.without_spirv ? "shared" : packings[packing], 0);
}

static glslcc_type_kind public_kind(const Type *type)
{
    if (type->kind == TYPE_STRUCT)
        return type->structure->is_block ? GLSLCC_TYPE_BLOCK : GLSLCC_TYPE_STRUCT;
    if (type->kind == TYPE_REFERENCE)
        return GLSLCC_TYPE_REFERENCE;
    return is_numeric(type) ? GLSLCC_TYPE_NUMERIC : GLSLCC_TYPE_OPAQUE;
}

static const glslcc_declaration *describe_members(DeclarationCache *cache, const Structure *structure);

static glslcc_declaration describe_type(DeclarationCache *cache, const Member *member, const Type *type,
                                        QualifierWords words)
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
        declaration.members = describe_members(cache, type->structure);
        declaration.member_count = type->structure->members.count;
    }
    return declaration;
}

static const glslcc_declaration *describe_members(DeclarationCache *cache, const Structure *structure)
{
    Arena *arena = cache->context->arena;
    MapKey key = {(uintptr_t)structure, 0};
    glslcc_declaration *members = map_find(&cache->members, key);
    if (members)
        return members;
    members = NEW_ARRAY(arena, glslcc_declaration, structure->members.count);
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        QualifierWords words = {0};
        add_default_packing(cache->context, &words, structure);
        if (structure->is_block)
            add_qualifiers(arena, &words, &structure->qualifiers, true);
        add_qualifiers(arena, &words, &member->qualifiers, false);
        members[i] = describe_type(cache, member, member->type, words);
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
    add_default_packing(cache->context, &words, block_of(declared.variable->type));
    add_qualifiers(arena, &words, &declared.variable->qualifiers, declared.member);
    if (declared.member)
        add_qualifiers(arena, &words, &declared.member->qualifiers, false);
    if (declared.is_row_major)
        add_word(arena, &words, "row_major", 0);
    if (declared.binding >= 0)
        add_word(arena, &words, "binding", (uint32_t)declared.binding);
    if (declared.binding >= 0 && assigned->set.value)
        add_word(arena, &words, "set", assigned->set.value);
    if (location.is_set && !cache->context->options.without_spirv) /* a driver would choose its own */
        add_word(arena, &words, "location", location.value);
    glslcc_declaration declaration = describe_type(cache, declared.member, declared.type, words);
    return arena_copy(arena, &declaration, sizeof declaration);
}
