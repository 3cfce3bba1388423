/* The uniforms and buffers of a pipeline are one interface, whichever stage declares them (GLSL 4.60, 4.3.5 and 4.3.9).
 */
#ifndef SEMA_LINK_RESOURCES_H
#define SEMA_LINK_RESOURCES_H

#include "sema/analyzer/unit.h"

/* Those that share a name and a set must be declared alike, and share their arrays' sizes. */
void match_resources(const Pipeline *pipeline);

/* Those that share a binding must be able to share a descriptor. */
void check_shared_bindings(const Pipeline *pipeline);

/* Equal for the declarations of one resource. */
MapKey resource_key(const Variable *variable);

#endif
