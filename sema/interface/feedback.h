/* Transform feedback (GLSL 4.60, 4.4.2.1) and vertex streams (4.4.2.3). */
#ifndef SEMA_INTERFACE_FEEDBACK_H
#define SEMA_INTERFACE_FEEDBACK_H

#include "sema/analyzer/analyzer.h"

void set_output_defaults(Sema *sema, const LayoutSetting *layout);
void declare_feedback(Sema *sema, Variable *output);
/* For a redeclared built-in block. `order` lists the members' indices as the shader wrote them, which sets offsets. */
void declare_reordered_feedback(Sema *sema, Variable *output, const uint32_t *order);
void finish_feedback(Unit *unit);

#endif
