/* Small operations on lists of layout settings. */
#include "sema/stages/interface.h"

void prepend_setting(Sema *sema, const LayoutSetting **list, const LayoutSetting *setting)
{
    LayoutSetting *copy = arena_copy(sema->arena, setting, sizeof *setting);
    copy->next = *list;
    *list = copy;
}

/* Other declarations may share the list, so what precedes a removed setting is copied. */
void remove_settings(Sema *sema, const LayoutSetting **list, LayoutName group)
{
    for (const LayoutSetting *removed; (removed = find_layout(*list, group)); *list = removed->next)
        while (*list != removed) {
            LayoutSetting *copy = arena_copy(sema->arena, *list, sizeof *copy);
            *list = copy;
            list = &copy->next;
        }
}

bool check_setting_limit(Sema *sema, const LayoutSetting *setting, const char *limit, uint32_t component)
{
    int32_t most = resource_limit(sema, limit, component);
    if ((int32_t)setting->value <= most)
        return true;
    report_error(sema->context, setting->range, "'%s' is %u, but can be at most %d", setting_name(setting),
                 setting->value, most);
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
