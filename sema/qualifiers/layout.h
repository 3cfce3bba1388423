/* Layout qualifiers (GLSL 4.60, 4.4). A setting is one item in the parentheses, so 'layout(std140, binding = 2)' has
 * two. Each is checked against its row in the definitions, and added to the front of the declaration's list. */
#ifndef SEMA_QUALIFIERS_LAYOUT_H
#define SEMA_QUALIFIERS_LAYOUT_H

#include "sema/analyzer/analyzer.h"

void prepend_setting(Arena *arena, const LayoutSetting **list, const LayoutSetting *setting);
void analyze_setting(Sema *sema, Qualifiers *qualifiers, const AstSetting *syntax, Qualifier storage, Site site);
void remove_settings(Arena *arena, const LayoutSetting **list, LayoutName group);
/* As restrict_qualifiers, for the settings of one group. */
void refuse_layout(Sema *sema, Qualifiers *qualifiers, LayoutName group, const char *what);
/* One list in which `own` overrides `inherited`. */
const LayoutSetting *inherit_layout(Arena *arena, const LayoutSetting *own, const LayoutSetting *inherited);
/* Reports and removes the setting if its value is not a power of two. */
void check_power_of_two(Context *context, Qualifiers *qualifiers, LayoutName name);

#endif
