/* Names and decorations of structs and global variables. Most come straight from the rows of their qualifiers. */
#ifndef SPVGEN_LOWER_DECORATION_H
#define SPVGEN_LOWER_DECORATION_H

#include "sema/program/memory_layout.h"
#include "spvgen/lower/emitter.h"

void decorate_struct(Emitter *emitter, Id id, const Type *type, LayoutRule rule);
void decorate_variable(Emitter *emitter, Id id, const Variable *variable);
/* Does nothing unless the member is a matrix or an array of them. */
void decorate_matrix_member(Emitter *emitter, Id id, uint32_t index, const Type *type, LayoutRule rule);
/* A buffer in an overlay has no variable, so its pointer takes the memory qualifiers. */
void decorate_buffer_pointer(Emitter *emitter, Id id, const Structure *block, QualifierSet words);

#endif
