/* A heap is memory that the application fills with descriptors. A shader declares overlays of it
 * (sema/program/overlay.h):
 *
 *     layout(descriptor_heap) uniform texture2D textures[];       GL_EXT_descriptor_heap
 *     resourceheap Scene { texture2D sky; float haze; };          GL_EXT_structured_descriptor_heap
 */
#ifndef SEMA_EXTENSIONS_DESCRIPTOR_HEAP_H
#define SEMA_EXTENSIONS_DESCRIPTOR_HEAP_H

#include "sema/analyzer/analyzer.h"

/* `type` is no array. Reports it and returns false if no heap can hold it. */
bool check_heap_descriptor(Sema *sema, const Type *type, QualifierSet qualifiers, Range range);

/* These are in structured_descriptor_heap.c. */
void check_heap_block(Sema *sema, Variable *variable);
void refuse_buffer_type(Sema *sema, Variable *variable);
const Expression *read_heap_offset(Sema *sema, const AstSetting *syntax, const LayoutRow *row);

#endif
