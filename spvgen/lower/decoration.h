/* Names and decorations of structs and global variables. Most come straight from the rows of their qualifiers. */
#ifndef SPVGEN_LOWER_DECORATION_H
#define SPVGEN_LOWER_DECORATION_H

#include "sema/program/memory_layout.h"
#include "spvgen/lower/emitter.h"

void decorate_struct(Emitter *emitter, Id id, const Type *type, LayoutRule rule);
void decorate_variable(Emitter *emitter, Id id, const Variable *variable);

#endif
