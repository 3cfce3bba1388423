/* GL_EXT_vulkan_glsl_relaxed: an option may say that a block of some name is a uniform block, a buffer or the push
 * constants, whatever its declaration says. */
#ifndef SEMA_RESOURCES_BACKING_H
#define SEMA_RESOURCES_BACKING_H

#include "sema/program/program.h"

void apply_backing(Context *context, const Name *block, Range range, Qualifiers *qualifiers);

/* Adds a layout setting as if the shader had written it at `range`. */
void imply_setting(Arena *arena, Qualifiers *qualifiers, const char *name, uint32_t value, Range range);

#endif
