#include "sema/interface/shader_layout.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/feedback.h"
#include "sema/interface/workgroup.h"
#include "sema/qualifiers/layout.h"
#include "sema/qualifiers/qualifier.h"

static const char *spell_setting(Context *context, const LayoutSetting *setting)
{
    return setting->row->takes_value ? arena_format(context->arena, "%s = %u", setting_name(setting), setting->value)
                                     : setting_name(setting);
}

void report_contradiction(Context *context, const LayoutSetting *setting, const LayoutSetting *earlier)
{
    report_error(context, setting->range, "'%s' contradicts the earlier '%s': keep one of them",
                 spell_setting(context, setting), spell_setting(context, earlier));
    report_note(context, earlier->range, "the earlier declaration is here");
}

static void check_limits(Sema *sema, const LayoutSetting *setting)
{
    for (const LimitRow *row = limit_rows; row < limit_rows + limit_row_count; row++) {
        if (row->layout != setting->row->name || !has_feature(sema, row->availability, setting->range))
            continue;
        const char *name = definition_text + row->constant;
        int32_t most = resource_limit(sema->context, name, row->component);
        if ((int32_t)setting->value <= most)
            return;
        (row->traits & TRAIT_tolerated ? report_pedantic : report_error)(sema->context, setting->range,
                                                                         "'%s' is %u, but can be at most %d",
                                                                         setting_name(setting), setting->value, most);
        report_note(sema->context, NO_RANGE, "the limit is '%s': %s", name, advise(sema->context, ADVICE_limits));
        return;
    }
}

/* Records a layout qualifier that applies to the whole shader. It may be repeated, but only with the same value. */
void set_shader_layout(Sema *sema, const LayoutSetting *setting)
{
    const LayoutSetting *earlier = shader_layout(sema->unit, setting->row->group);
    if (!earlier) {
        if (check_workgroup_setting(sema, setting))
            check_limits(sema, setting);
        prepend_setting(sema->arena, &sema->unit->stage.shader_layout, setting);
        size_awaiting_variables(sema);
    } else if (earlier->row->enumerant != setting->row->enumerant || earlier->value != setting->value) {
        report_contradiction(sema->context, setting, earlier);
    }
}

/* The last setting of a group overrides the others in its declaration, unless they exclude each other. */
static void apply_default(Sema *sema, const Qualifiers *qualifiers, const LayoutSetting *setting)
{
    const LayoutSetting *last = find_layout(qualifiers->layout, setting->row->group);
    if (last != setting) {
        if (setting->row->traits & TRAIT_exclusive && last->row->enumerant != setting->row->enumerant)
            report_contradiction(sema->context, last, setting);
    } else if (!(setting->row->sites & SITE_BLOCK)) {
        set_shader_layout(sema, setting);
    }
}

void analyze_default_qualifiers(Sema *sema, const Qualifiers *qualifiers)
{
    if (!at_global_scope(sema)) {
        report_error(sema->context, qualifiers->syntax->word.range,
                     "qualifiers without a variable are allowed only at global scope");
        return;
    }
    Qualifiers copy = *qualifiers;
    restrict_qualifiers(sema, &copy, 0, "a declaration without a variable");
    if (qualifiers->storage == QUALIFIER_out)
        set_output_defaults(sema, qualifiers->layout);
    for (const LayoutSetting *setting = qualifiers->layout; setting; setting = setting->next)
        apply_default(sema, qualifiers, setting);
}
