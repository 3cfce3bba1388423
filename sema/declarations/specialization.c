#include "sema/declarations/specialization.h"

#include "sema/qualifiers/layout.h"
#include "sema/resources/storage.h"

static bool can_be_specialized(Sema *sema, const Variable *variable, Range range)
{
    const char *name = interface_name(variable);
    if (!variable->is_global || !HAS_QUALIFIER(&variable->qualifiers, const) || variable->type->kind != TYPE_SCALAR)
        report_error(sema->context, range, "'%s' must be a global 'const' scalar to have a 'constant_id'", name);
    else if (variable->is_used)
        report_error(sema->context, range, "'%s' must get its 'constant_id' before it is used", name);
    else if (variable->constness == CONSTNESS_SPECIALIZED)
        report_error(sema->context, range, "'%s' already depends on a specialization constant, so it cannot be one",
                     name);
    else
        return variable->constness; /* if not constant, its initializer already has an error */
    return false;
}

void apply_constant_id(Sema *sema, Variable *variable, const Qualifiers *qualifiers)
{
    const LayoutSetting *id = find_layout(qualifiers->layout, LAYOUT_constant_id);
    if (!id || !can_be_specialized(sema, variable, id->range))
        return;
    const Variable *earlier = map_find(&sema->declarations.constant_ids, (MapKey){id->value, 0});
    if (earlier) {
        /* glslc lets all the constants of one declaration share its constant_id. */
        const LayoutSetting *first = find_layout(earlier->qualifiers.layout, LAYOUT_constant_id);
        (first && first->range.begin == id->range.begin ? report_pedantic : report_error)(
            sema->context, id->range, "constant_id %u is already used", id->value);
        report_note(sema->context, earlier->range, "'%s' has it", earlier->name->text);
    }
    if (!find_layout(variable->qualifiers.layout, LAYOUT_constant_id))
        prepend_setting(sema->arena, &variable->qualifiers.layout, id);
    map_store(sema->arena, &sema->declarations.constant_ids, (MapKey){id->value, 0}, variable);
    variable->assigned->constant_id = assignment(id->value);
    variable->constness = CONSTNESS_SPECIALIZED;
}
