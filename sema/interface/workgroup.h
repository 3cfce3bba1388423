/* The size of a workgroup (GLSL 4.60, 4.4.1.4), in the stages that have one. */
#ifndef SEMA_INTERFACE_WORKGROUP_H
#define SEMA_INTERFACE_WORKGROUP_H

#include "sema/analyzer/analyzer.h"

/* Reports a local_size_* that changes the size after gl_WorkGroupSize has been used, and then returns false. */
bool check_workgroup_setting(Sema *sema, const LayoutSetting *setting);
Expression *workgroup_size(Unit *unit, Range range);

#endif
