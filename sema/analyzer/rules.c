#include "sema/analyzer/rules.h"

#include "sema/program/overlay.h"

#define TYPE_RULES_ENTRY(name) &name##_type,
#define QUALIFIER_RULES_ENTRY(name) &name##_qualifier,
#define LINKER_ENTRY(name) link_##name,

const TypeRules *type_rules(uint8_t index)
{
    static const TypeRules none, *const rules[] = {&none, TYPE_RULES(TYPE_RULES_ENTRY)};
    return rules[index];
}

const QualifierRules *qualifier_rules(uint8_t index)
{
    static const QualifierRules none, *const rules[] = {&none, QUALIFIER_RULES(QUALIFIER_RULES_ENTRY)};
    return rules[index];
}

void run_linker(Unit *unit, uint8_t index)
{
    static Linker *const linkers[] = {NULL, LINKERS(LINKER_ENTRY)};
    if (index)
        linkers[index](unit);
}

uint8_t find_rules(QualifierSet set)
{
    while (set && !qualifier_rows[first_qualifier(set)].rules)
        set &= set - 1;
    return set ? qualifier_rows[first_qualifier(set)].rules : 0;
}

const QualifierRules *overlay_rules(const Variable *overlay)
{
    const LayoutRow *layout = find_overlay_layout(overlay->qualifiers.layout);
    return qualifier_rules(layout ? layout->rules : qualifier_rows[overlay->qualifiers.storage].rules);
}

const QualifierRules *handle_rules(const Type *block)
{
    for (const LayoutSetting *setting = block->structure->qualifiers.layout; setting; setting = setting->next)
        if (setting->row->rules && qualifier_rules(setting->row->rules)->declare_handle_type)
            return qualifier_rules(setting->row->rules);
    return NULL;
}
