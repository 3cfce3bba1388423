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
/* Sizes the earlier variables that were waiting for this setting. */
void size_awaiting_variables(Sema *sema, const LayoutSetting *setting);

#endif
