/* A heap is memory that the application fills with descriptors (GL_EXT_descriptor_heap). A variable in one has no
 * storage of its own: it is a view of the heap, as an array of descriptors or as a block that mixes them with data. */
#ifndef SEMA_PROGRAM_HEAP_H
#define SEMA_PROGRAM_HEAP_H

#include "sema/program/program.h"

static inline bool is_heap_storage(Qualifier storage)
{
    return qualifier_rows[storage].traits & TRAIT_heap;
}

static inline bool is_in_heap(const Variable *variable)
{
    return is_heap_storage(variable->qualifiers.storage) ||
           find_layout(variable->qualifiers.layout, LAYOUT_descriptor_heap);
}

/* A handle whose `element` is the block that it leads to. */
static inline bool is_buffer_type(const Type *type)
{
    return type->kind == TYPE_OPAQUE && type->opcode == SpvOpTypeBufferEXT;
}

static inline SpvStorageClass buffer_storage_class(const Type *block)
{
    return qualifier_rows[block->structure->qualifiers.storage].enumerant;
}

/* Then the driver decides its size. */
static inline bool holds_descriptors(const Type *type)
{
    return type->contains & (CONTAINS_OPAQUE | CONTAINS_GENERIC);
}

#endif
