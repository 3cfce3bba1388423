#include "sema/program/memory_layout.h"

#include "sema/program/overlay.h"

enum { STD140_ALIGNMENT = 16, HLSL_REGISTER_SIZE = 16, REFERENCE_SIZE = 8, DEFAULT_REFERENCE_ALIGNMENT = 16 };

static uint64_t round_up(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool is_row_major(const LayoutSetting *layout, bool inherited)
{
    const LayoutSetting *order = find_layout(layout, LAYOUT_matrix_order);
    return order ? order->row->name == LAYOUT_row_major : inherited;
}

/* GL_KHR_vulkan_glsl: uniform blocks default to std140, and buffers and push constants to std430. */
LayoutRule block_rule(const Structure *block)
{
    const Qualifiers *qualifiers = &block->qualifiers;
    const LayoutSetting *packing = find_layout(qualifiers->layout, LAYOUT_packing);
    Qualifier storage = qualifiers->storage;
    if (storage != QUALIFIER_uniform && storage != QUALIFIER_buffer && storage != QUALIFIER_shared &&
        !is_overlay_storage(storage) && !(qualifiers->words & QUALIFIERS_per_task))
        return (LayoutRule){PACKING_NONE, false};
    LayoutRule rule = {PACKING_STD430, is_row_major(qualifiers->layout, false)};
    if (packing ? packing->row->name == LAYOUT_std140
                : storage == QUALIFIER_uniform && !find_layout(qualifiers->layout, LAYOUT_push_constant))
        rule.packing = PACKING_STD140;
    else if (packing ? packing->row->name == LAYOUT_scalar : is_overlay_storage(storage))
        rule.packing = PACKING_SCALAR;
    return rule;
}

LayoutRule member_rule(const Member *member, LayoutRule outer)
{
    LayoutRule rule = {outer.packing, outer.packing && is_row_major(member->qualifiers.layout, outer.row_major)};
    if (holds_descriptors(member->type)) {
        const LayoutSetting *size = find_layout(member->qualifiers.layout, LAYOUT_descriptor_size);
        rule.handle_size = size ? size->value : outer.handle_size;
    }
    return rule;
}

static Extent measure_sequence(Extent element, uint32_t length, LayoutRule rule)
{
    uint32_t alignment =
        rule.packing == PACKING_STD140 ? larger(element.alignment, STD140_ALIGNMENT) : element.alignment;
    uint64_t stride = round_up(element.size, alignment);
    /* Only the scalar layout lets a member begin in the padding after an array's last element. */
    return (Extent){stride * (length - 1) + (rule.packing == PACKING_SCALAR ? element.size : stride), stride, alignment,
                    element.is_unknown};
}

static Extent measure_vector(Scalar scalar, uint32_t size, LayoutRule rule)
{
    uint32_t bytes = scalar_width(scalar) / 8;
    return (Extent){(uint64_t)bytes * size, 0, rule.packing == PACKING_SCALAR ? bytes : bytes * (size > 2 ? 4 : size)};
}

Extent measure_type(Arena *arena, const Type *type, LayoutRule rule)
{
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_CONTAINER:
        return measure_vector(type->scalar, type->scalar_count, rule);
    case TYPE_MATRIX:
        return measure_sequence(measure_vector(type->scalar, rule.row_major ? type->columns : type->rows, rule),
                                rule.row_major ? type->rows : type->columns, rule);
    case TYPE_ARRAY:
        return measure_sequence(measure_type(arena, type->element, rule), larger(type->length, 1), rule);
    case TYPE_STRUCT: {
        Extent extent = lay_out_struct(arena, type->structure, rule)->extent;
        if (holds_descriptors(type)) /* with a descriptor of 18 bytes and a uint, it is aligned to 20 */
            extent.alignment = (uint32_t)round_up(extent.alignment, largest_scalar_size(type));
        return extent;
    }
    default:
        if (rule.handle_size) /* a descriptor is aligned to its own size */
            return (Extent){rule.handle_size, 0, rule.handle_size};
        return (Extent){REFERENCE_SIZE, 0, REFERENCE_SIZE, holds_descriptors(type)};
    }
}

/* -fhlsl-offsets aligns a vector to its components, as long as it does not straddle one of HLSL's registers. */
static bool is_packed_vector(const Structure *structure, const Type *type, LayoutRule rule)
{
    return structure->has_hlsl_offsets && rule.packing != PACKING_SCALAR && type->kind == TYPE_VECTOR &&
           scalar_width(type->scalar) <= 32;
}

Extent measure_member(Arena *arena, const Structure *structure, const Member *member, LayoutRule rule)
{
    Extent extent = measure_type(arena, member->type, member_rule(member, rule));
    if (is_packed_vector(structure, member->type, rule) || holds_descriptors(member->type))
        extent.alignment = largest_scalar_size(member->type);
    return extent;
}

/* GLSL 4.60, 4.4.5: the member's own offset or else `next`, rounded up to its alignment. */
static uint64_t place_member(const Structure *structure, const Member *member, uint64_t next, uint32_t alignment)
{
    const LayoutSetting *offset = find_layout(member->qualifiers.layout, LAYOUT_offset);
    const LayoutSetting *align = find_layout(member->qualifiers.layout, LAYOUT_align);
    align = align ? align : find_layout(structure->qualifiers.layout, LAYOUT_align);
    if (holds_descriptors(member->type)) /* an explicit offset is not rounded up to the descriptor's size */
        return round_up(offset ? offset->value : round_up(next, alignment), align ? align->value : 1);
    return round_up(offset ? offset->value : next, larger(alignment, align ? align->value : 1));
}

/* Packing vectors moves a struct's members, but leaves its size and alignment as they were. */
static void pack_vectors(Arena *arena, const Structure *structure, StructLayout *layout)
{
    uint64_t next = 0;
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        Extent extent = measure_member(arena, structure, member, layout->rule);
        uint64_t offset = place_member(structure, member, next, extent.alignment);
        if (is_packed_vector(structure, member->type, layout->rule) &&
            offset % HLSL_REGISTER_SIZE + extent.size > HLSL_REGISTER_SIZE)
            offset = round_up(offset, HLSL_REGISTER_SIZE);
        layout->offsets[i] = offset;
        next = offset + extent.size;
    }
}

static bool has_descriptors(const Structure *structure)
{
    FOR_EACH(member, &structure->members)
        if (holds_descriptors(member->type))
            return true;
    return false;
}

const StructLayout *lay_out_struct(Arena *arena, Structure *structure, LayoutRule rule)
{
    for (const StructLayout *known = structure->layouts; known; known = known->next)
        if (is_same_rule(known->rule, rule))
            return known;

    StructLayout *layout = arena_allocate(arena, sizeof(StructLayout) + sizeof(uint64_t) * structure->members.count);
    layout->rule = rule;
    Extent *whole = &layout->extent;
    whole->alignment = rule.packing == PACKING_STD140 ? STD140_ALIGNMENT : 1;
    uint64_t next = 0;
    bool is_beside_descriptors = has_descriptors(structure);
    for (uint32_t i = 0; i < structure->members.count; i++) {
        const Member *member = &structure->members.items[i];
        Extent extent = measure_type(arena, member->type, member_rule(member, rule));
        layout->offsets[i] = place_member(structure, member, next, extent.alignment);
        /* Beside descriptors, no member begins in the padding at the end of a struct, even in the scalar layout. */
        bool is_padded =
            is_beside_descriptors && (member->type->kind == TYPE_STRUCT || holds_descriptors(member->type));
        next = layout->offsets[i] + round_up(extent.size, is_padded ? extent.alignment : 1);
        whole->size = next > whole->size ? next : whole->size;
        whole->alignment = larger(whole->alignment, extent.alignment);
        whole->is_unknown |= extent.is_unknown;
    }
    if (rule.packing != PACKING_SCALAR && !structure->is_block)
        whole->size = round_up(whole->size, whole->alignment);
    if (structure->has_hlsl_offsets)
        pack_vectors(arena, structure, layout);
    layout->next = structure->layouts;
    structure->layouts = layout;
    return layout;
}

uint32_t largest_scalar_size(const Type *type)
{
    uint32_t size = type->contains & CONTAINS_REFERENCE ? REFERENCE_SIZE : 1;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (type->contains >> scalar & 1)
            size = larger(size, scalar_width(scalar) / 8);
    return size;
}

uint32_t reference_alignment(const Type *reference)
{
    const LayoutSetting *align =
        find_layout(reference->element->structure->qualifiers.layout, LAYOUT_buffer_reference_align);
    return align ? align->value : DEFAULT_REFERENCE_ALIGNMENT;
}

/* GL_EXT_buffer_reference2: the end of the last member, rounded up to the reference's alignment. */
uint64_t reference_stride(Arena *arena, const Type *reference)
{
    Structure *block = reference->element->structure;
    return round_up(lay_out_struct(arena, block, block_rule(block))->extent.size, reference_alignment(reference));
}
