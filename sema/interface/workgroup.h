/* The size of a workgroup (GLSL 4.60, 4.4.1.4), in the stages that have one. */
#ifndef SEMA_INTERFACE_WORKGROUP_H
#define SEMA_INTERFACE_WORKGROUP_H

#include "sema/analyzer/analyzer.h"

/* Returns false after reporting one that would change a size that has been used. */
bool check_workgroup_setting(Sema *sema, const LayoutSetting *setting);
Expression *workgroup_size(Unit *unit, Range range);

#endif
