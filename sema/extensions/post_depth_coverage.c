/* GL_ARB_post_depth_coverage implies 'early_fragment_tests', and GL_EXT_post_depth_coverage needs it written. */
#include "sema/analyzer/rules.h"

void link_post_depth_coverage(Unit *unit)
{
    const LayoutSetting *coverage = shader_layout(unit, LAYOUT_post_depth_coverage);
    if (shader_layout(unit, LAYOUT_early_fragment_tests))
        return;
    if (is_extension_enabled(unit->context, EXTENSION_ARB_post_depth_coverage, coverage->range.begin))
        add_mode(unit, SpvExecutionModeEarlyFragmentTests, NULL);
    else
        report_error(unit->context, coverage->range, "'post_depth_coverage' needs 'early_fragment_tests' as well");
}
