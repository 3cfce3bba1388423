/* Gives each resource its descriptor set and binding. An explicit binding is added to the base that the options give to
 * that kind of resource. An automatic binding is the first from that base that is free in every stage. A resource that
 * several stages declare gets the same binding in each. */
#ifndef SEMA_LINK_BINDINGS_H
#define SEMA_LINK_BINDINGS_H

#include "sema/analyzer/unit.h"

void assign_bindings(const Pipeline *pipeline);

BindingKind binding_kind(const Variable *variable);
/* Two resources can share a descriptor if their families are equal. */
BindingKind descriptor_family(const Variable *variable);
/* Two resources have equal keys if they have the same set and binding, in the same kind of pipeline. */
MapKey descriptor_key(const Unit *unit, const Variable *variable);

#endif
