/* GL_EXT_vulkan_glsl_relaxed. Analysis has accepted atomic counters and loose uniforms (those outside any block) as
 * OpenGL would. Vulkan has neither, so here they become members of implicit blocks: one for the uniforms, and a buffer
 * for the counters of each binding. Such a block has the same members in every stage that uses it. */
#ifndef SEMA_LINK_RELAXED_H
#define SEMA_LINK_RELAXED_H

#include "sema/analyzer/unit.h"

void gather_loose_uniforms(const Pipeline *pipeline);

#endif
