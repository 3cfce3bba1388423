/* Offsets, sizes and strides in blocks: std140 and std430 (OpenGL 4.6, 7.6.2.2) and GL_EXT_scalar_block_layout. */
#ifndef SEMA_PROGRAM_MEMORY_LAYOUT_H
#define SEMA_PROGRAM_MEMORY_LAYOUT_H

#include "sema/program/program.h"

typedef enum COMPACT { PACKING_NONE, PACKING_STD140, PACKING_STD430, PACKING_SCALAR } Packing;

typedef struct {
    Packing packing; /* PACKING_NONE outside blocks that the application can see */
    bool row_major;
    uint32_t handle_size; /* in an overlay, the size that the shader states for its handles, or 0 */
} LayoutRule;

static inline bool is_same_rule(LayoutRule a, LayoutRule b)
{
    return a.packing == b.packing && a.row_major == b.row_major && a.handle_size == b.handle_size;
}

/* In bytes. A runtime array counts as one element long. */
typedef struct {
    uint64_t size, stride; /* the stride is an array's, or a matrix's between columns or rows */
    uint32_t alignment;
    bool is_unknown; /* it has a descriptor whose size the driver decides, so the numbers are only estimates */
} Extent;

typedef struct StructLayout {
    const struct StructLayout *next;
    LayoutRule rule;
    Extent extent;
    uint64_t offsets[];
} StructLayout;

/* The block that a type is, or is an array of; else NULL. */
static inline Structure *block_of(const Type *type)
{
    type = without_arrays(type);
    return type->kind == TYPE_STRUCT && type->structure->is_block ? type->structure : NULL;
}

/* The rule that a block's qualifiers give, and the one that it passes to a member. */
LayoutRule block_rule(const Structure *block);
LayoutRule member_rule(const Member *member, LayoutRule outer);

Extent measure_type(Arena *arena, const Type *type, LayoutRule rule);
/* `rule` is the structure's. The alignment is the least that the member's offset may have. */
Extent measure_member(Arena *arena, const Structure *structure, const Member *member, LayoutRule rule);

/* Honours the members' 'offset' and 'align'. Worked out once for each rule. */
const StructLayout *lay_out_struct(Arena *arena, Structure *structure, LayoutRule rule);

/* The size of the widest scalar or reference in the type. Vulkan wants each access aligned to it. */
uint32_t largest_scalar_size(const Type *type);

/* The alignment that a buffer reference promises, and the distance that adding 1 to it moves. */
uint32_t reference_alignment(const Type *reference);
uint64_t reference_stride(Arena *arena, const Type *reference);

#endif
