/* GL_EXT_vulkan_glsl_relaxed. Analysis has taken loose uniforms and atomic counters as OpenGL would. Here they become
 * the members of blocks, which are the same in every stage that has them. */
#ifndef SEMA_LINK_RELAXED_H
#define SEMA_LINK_RELAXED_H

#include "sema/analyzer/unit.h"

void gather_loose_uniforms(const Pipeline *pipeline);

#endif
