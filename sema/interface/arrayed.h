/* Arrayed inputs and outputs (GLSL 4.60, 4.3.4 and 4.3.6) have an element for each vertex or primitive. The stage, or
 * one of its layout qualifiers, gives their length, and that qualifier may come later in the source:
 *
 *     in vec3 normal[];        // waits in `awaiting_length`
 *     layout(triangles) in;    // gives it 3 elements
 *
 * A variable that comes after the qualifier is sized at once. */
#ifndef SEMA_INTERFACE_ARRAYED_H
#define SEMA_INTERFACE_ARRAYED_H

#include "sema/analyzer/analyzer.h"

/* GLSL 4.60, 4.3.4: whether the outermost array of an input or output is over vertices or primitives. */
bool is_arrayed(const Context *context, const Variable *variable);
/* The variable's type without that array. */
const Type *type_per_vertex(const Context *context, const Variable *variable);
void size_arrayed_variable(Sema *sema, Variable *variable);
/* Sizes the earlier variables whose length is now known. */
void size_awaiting_variables(Sema *sema);

/* A 'perviewNV' output has a further dimension, for the views. That takes no locations, so type_per_vertex leaves it
 * out of a variable, and type_per_view out of a block's member. */
const Type *type_per_view(const Member *member);
uint32_t view_count(const Context *context);
/* The type of a 'perviewNV' variable, with its unsized view dimension set to the number of views. */
const Type *with_view_count(Sema *sema, const Type *type, const Qualifiers *qualifiers, Range range);
/* `type` should be the array over views. Sizes it if it is unsized, and otherwise checks its size. */
void size_views(Sema *sema, const Type *type, const char *name, Range range);

#endif
