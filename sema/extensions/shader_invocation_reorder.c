/* GL_EXT_shader_invocation_reorder and its NV forerunner: the blocks through which a hit's shader record is read. */
#include "sema/analyzer/rules.h"
#include "sema/qualifiers/layout.h"

/* 4.4.10. The qualifier is about references to the block, so an instance of the block does not have it. */
void link_hit_object_records(Unit *unit)
{
    FOR_EACH(note, &unit->blocks) {
        const LayoutSetting **layout = &note->block->qualifiers.layout;
        const LayoutSetting *record = find_layout(*layout, LAYOUT_hit_object_record);
        if (!record || find_layout(*layout, LAYOUT_buffer_reference))
            continue;
        report_error(unit->context, record->range, "'%s' is only for a buffer reference: add 'buffer_reference'",
                     setting_name(record));
        remove_settings(unit->arena, layout, LAYOUT_hit_object_record);
    }
    FOR_EACH(variable, &unit->program.globals)
        remove_settings(unit->arena, &(*variable)->qualifiers.layout, LAYOUT_hit_object_record);
}
