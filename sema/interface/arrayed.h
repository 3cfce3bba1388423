/* Arrayed inputs and outputs (GLSL 4.60, 4.3.4 and 4.3.6), which have an element for each vertex or primitive. The
 * stage, or one of its layout qualifiers, decides how many that is. */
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
/* A variable's type, with the size of that dimension filled in. */
const Type *with_view_count(Sema *sema, const Type *type, const Qualifiers *qualifiers, Range range);
/* Sets or checks the size of `type`, which should be that dimension. */
void size_views(Sema *sema, const Type *type, const char *name, Range range);

#endif
