#include "sema/resources/atomic_counter.h"

#include "sema/analyzer/limit.h"
#include "sema/qualifiers/layout.h"

enum { COUNTER_SIZE = 4 };

/* Returns the running offset for these qualifiers' binding, after setting it to their 'offset'. NULL after an error. */
static uint64_t *next_offset(Sema *sema, const Qualifiers *qualifiers, Range range)
{
    const LayoutSetting *binding = find_layout(qualifiers->layout, LAYOUT_binding);
    const LayoutSetting *offset = find_layout(qualifiers->layout, LAYOUT_offset);
    int32_t binding_limit = resource_limit(sema->context, "gl_MaxAtomicCounterBindings", 0);
    if (qualifiers->has_faulty_layout)
        return NULL;
    if (!binding && !sema->context->options.auto_bind_uniforms) {
        report_error(sema->context, range, "an atomic counter needs 'layout(binding = N)'");
    } else if (binding && (int32_t)binding->value >= binding_limit && !sema->context->options.relaxed_vulkan) {
        report_error(sema->context, binding->range,
                     "an atomic counter's binding must be below gl_MaxAtomicCounterBindings, %d", binding_limit);
    } else if (offset && offset->value % COUNTER_SIZE != 0) {
        report_error(sema->context, offset->range, "an atomic counter's offset must be a multiple of 4, but is %u",
                     offset->value);
    } else {
        MapKey key = {binding ? binding->value : 0, 0};
        uint64_t *next = map_find(&sema->declarations.counter_ends, key);
        if (!next)
            map_store(sema->arena, &sema->declarations.counter_ends, key, next = NEW(sema->arena, uint64_t));
        *next = offset ? offset->value : *next;
        return next;
    }
    return NULL;
}

void set_counter_offset(Sema *sema, const Qualifiers *qualifiers, Range range)
{
    if (qualifiers->layout)
        next_offset(sema, qualifiers, range);
}

void check_atomic_counter(Sema *sema, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    const char *name = variable->name->text;
    refuse_layout(sema, qualifiers, LAYOUT_location, "an atomic counter");
    uint64_t *next = next_offset(sema, qualifiers, variable->range);
    if (!next)
        return;

    Span span = {*next, *next + (uint64_t)variable->type->scalar_count * COUNTER_SIZE,
                 as_written(qualifiers, LAYOUT_binding).value, name, variable->range};
    int32_t size_limit = resource_limit(sema->context, "gl_MaxAtomicCounterBufferSize", 0);
    if (is_unsized(variable->type))
        report_error(sema->context, variable->range, "the array of atomic counters '%s' needs a size", name);
    else if (span.end > (uint64_t)size_limit)
        report_pedantic(sema->context, variable->range, "'%s' ends past gl_MaxAtomicCounterBufferSize, %d", name,
                        size_limit);
    variable->assigned->offset = assignment((uint32_t)span.first);
    PUSH(sema->arena, &sema->unit->counters, span);
    *next = span.end;
}

void check_counter_overlaps(Unit *unit)
{
    report_overlaps(unit->context, &unit->counters, "byte");
}
