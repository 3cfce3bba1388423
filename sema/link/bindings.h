/* Gives each resource its set and binding: the explicit one moved by its kind's base, or else the first that is free in
 * every stage. A resource that several stages declare has the same in each. */
#ifndef SEMA_LINK_BINDINGS_H
#define SEMA_LINK_BINDINGS_H

#include "sema/analyzer/unit.h"

void assign_bindings(const Pipeline *pipeline);

BindingKind binding_kind(const Variable *variable);
/* Equal for the kinds that can share a descriptor. */
BindingKind descriptor_family(const Variable *variable);
/* Equal for the resources that have one set and binding in one pipeline. */
MapKey descriptor_key(const Unit *unit, const Variable *variable);

#endif
