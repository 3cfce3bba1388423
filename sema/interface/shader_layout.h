/* 'in' and 'out' without a variable: defaults for later outputs, and the settings that become execution modes
 * (GLSL 4.60, 4.4.1 and 4.4.2). */
#ifndef SEMA_INTERFACE_SHADER_LAYOUT_H
#define SEMA_INTERFACE_SHADER_LAYOUT_H

#include "sema/analyzer/analyzer.h"

void report_contradiction(Context *context, const LayoutSetting *setting, const LayoutSetting *earlier);
void set_shader_layout(Sema *sema, const LayoutSetting *setting);
void analyze_default_qualifiers(Sema *sema, const Qualifiers *qualifiers);

#endif
