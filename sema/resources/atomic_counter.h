/* OpenGL's atomic counters: each lies at an offset in the buffer of its binding (GLSL 4.60, 4.4.6.1). */
#ifndef SEMA_RESOURCES_ATOMIC_COUNTER_H
#define SEMA_RESOURCES_ATOMIC_COUNTER_H

#include "sema/analyzer/analyzer.h"

/* 'layout(binding = 1, offset = 8) uniform atomic_uint;' */
void set_counter_offset(Sema *sema, const Qualifiers *qualifiers, Range range);
void check_atomic_counter(Sema *sema, Variable *variable);
void check_counter_overlaps(Unit *unit);

#endif
