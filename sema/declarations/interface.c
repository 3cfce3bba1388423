/* The rules for variables that the application or another stage sees: bindings, locations and array sizes. */
#include "sema/declarations/declaration.h"

static bool is_descriptor(const Variable *variable)
{
    SpvStorageClass storage = variable->storage_class;
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassUniformConstant;
}

void check_interface_variable(Sema *sema, Variable *variable)
{
    Context *context = sema->context;
    const Type *element = without_arrays(variable->type);
    const LayoutSetting *layout = variable->qualifiers.layout;
    bool is_block = element->kind == TYPE_STRUCT && element->structure->is_block;
    const char *name = is_block ? element->structure->name->text : variable->name->text;
    bool is_stage_variable =
        variable->storage_class == SpvStorageClassInput || variable->storage_class == SpvStorageClassOutput;
    if (is_stage_variable)
        check_stage_variable(sema, variable);
    else if (is_descriptor(variable) && !is_block && !(variable->type->contains & CONTAINS_OPAQUE))
        report_error(context, variable->range, "'%s' must be inside a '%s' block", name,
                     qualifier_name(variable->qualifiers.storage));
    else if (is_descriptor(variable) && !find_layout(layout, LAYOUT_binding) && !context->options.auto_bind_uniforms)
        report_error(context, variable->range, "'%s' needs 'layout(binding = N)', or compile with -fauto-bind-uniforms",
                     name);
}

void size_implicitly(const Type *type)
{
    if (is_unsized(type))
        set_array_length(type, type->used_length ? type->used_length : 1);
}

void finish_interface(Sema *sema)
{
    uint32_t next_binding = 0;
    FOR_EACH(entry, &sema->program->globals) {
        Variable *variable = *entry;
        Qualifiers *qualifiers = &variable->qualifiers;
        if (!is_descriptor(variable) || !variable->needs_memory)
            size_implicitly(variable->type);
        if (is_descriptor(variable) && !find_layout(qualifiers->layout, LAYOUT_binding))
            add_layout(sema, qualifiers, "binding", next_binding++, variable->range);
        if (is_descriptor(variable) && !find_layout(qualifiers->layout, LAYOUT_set) &&
            sema->context->options.client == CLIENT_VULKAN)
            add_layout(sema, qualifiers, "set", 0, variable->range);
    }
}
