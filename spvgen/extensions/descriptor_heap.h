/* SPV_EXT_descriptor_heap. Each heap is one untyped variable, and an access says which type it sees the heap as. Only
 * the driver knows a descriptor's size, so strides and offsets are specialization constants. */
#ifndef SPVGEN_EXTENSIONS_DESCRIPTOR_HEAP_H
#define SPVGEN_EXTENSIONS_DESCRIPTOR_HEAP_H

#include "spvgen/lower/place.h"

/* The heap that the variable lies in. */
Id heap_id(Emitter *emitter, const Variable *variable);
Place heap_place(Emitter *emitter, const Variable *variable);

/* The block that the descriptor at the place leads to. `layout` is that of the descriptor's own declaration. */
Place open_buffer(Emitter *emitter, const Place *descriptor, const Type *block, const LayoutSetting *layout);

Id heap_texel_pointer(Emitter *emitter, const Place *image, Id coordinates, Id sample);

#endif
