/* The messages about layout settings that several files give. */
#include "sema/stages/interface.h"

bool check_setting_limit(Sema *sema, const LayoutSetting *setting, const char *limit, uint32_t component)
{
    int32_t most = resource_limit(sema, limit, component);
    if ((int32_t)setting->value <= most)
        return true;
    /* glslc leaves the size of a patch to the device. */
    (setting->row->name == LAYOUT_vertices ? report_pedantic : report_error)(
        sema->context, setting->range, "'%s' is %u, but can be at most %d", setting_name(setting), setting->value,
        most);
    report_note(sema->context, NO_RANGE, "the limit is '%s', which -flimit can raise", limit);
    return false;
}

static const char *spell_setting(Sema *sema, const LayoutSetting *setting)
{
    return setting->row->takes_value ? arena_format(sema->arena, "%s = %u", setting_name(setting), setting->value)
                                     : setting_name(setting);
}

void report_contradiction(Sema *sema, const LayoutSetting *setting, const LayoutSetting *earlier)
{
    report_error(sema->context, setting->range, "'%s' contradicts the earlier '%s': keep one of them",
                 spell_setting(sema, setting), spell_setting(sema, earlier));
    report_note(sema->context, earlier->range, "the earlier declaration is here");
}
