/* A stage's inputs and outputs (GLSL 4.60, 4.3.4 and 4.3.6). */
#include "sema/declarations/declaration.h"

void check_stage_variable(Sema *sema, Variable *variable)
{
    if (variable->name && !find_layout(variable->qualifiers.layout, LAYOUT_location) &&
        !sema->context->options.auto_map_locations)
        report_error(sema->context, variable->range,
                     "'%s' needs 'layout(location = N)', or compile with -fauto-map-locations", variable->name->text);
}

void finish_stage_variables(Sema *sema)
{
    uint32_t next_location[2] = {0};
    FOR_EACH(entry, &sema->program->globals) {
        Variable *variable = *entry;
        Qualifiers *qualifiers = &variable->qualifiers;
        bool is_output = qualifiers->storage == QUALIFIER_out;
        if ((is_output || qualifiers->storage == QUALIFIER_in) && !variable->builtin &&
            !find_layout(qualifiers->layout, LAYOUT_location))
            add_layout(sema, qualifiers, "location", next_location[is_output]++, variable->range);
    }
}
