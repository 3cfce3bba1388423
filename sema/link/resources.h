/* The stages of a pipeline share one interface of uniforms and buffers (GLSL 4.60, 4.3.5 and 4.3.9). */
#ifndef SEMA_LINK_RESOURCES_H
#define SEMA_LINK_RESOURCES_H

#include "sema/analyzer/unit.h"

/* Resources with the same name and set must be declared alike. An unsized array takes its size from
 * the other stages. */
void match_resources(const Pipeline *pipeline);

/* Resources that different stages put at the same binding must be of kinds that can share a descriptor. */
void check_shared_bindings(const Pipeline *pipeline);

/* -Wbinding-conflict: likewise for those that one stage uses. */
void warn_of_binding_conflicts(const Unit *unit);

/* Two declarations have equal keys if they declare the same resource. */
MapKey resource_key(const Variable *variable);

#endif
