/* The linker. Analysis has checked each stage by itself; link_pipeline does what needs a whole stage or several. It
 * matches the stages' declarations by name, finishes each stage (call graph, execution modes, array sizes), assigns the
 * locations and bindings that the shaders left out, and then checks the stages against each other by those numbers.
 *
 * With automatic locations, for example:
 *
 *     vertex:    layout(location = 0) out vec3 normal;  out vec2 uv;
 *     fragment:  in vec2 uv;  in vec3 normal;
 *
 * Both pairs are matched by name. The fragment shader's `normal` takes location 0 from its output, and both `uv` get
 * location 1, the first that is free on both sides. */
#include "sema/link/link.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/feedback.h"
#include "sema/interface/invariance.h"
#include "sema/link/bindings.h"
#include "sema/link/call_graph.h"
#include "sema/link/driver_rules.h"
#include "sema/link/interfaces.h"
#include "sema/link/library.h"
#include "sema/link/locations.h"
#include "sema/link/mandated_minimum.h"
#include "sema/link/modes.h"
#include "sema/link/relaxed.h"
#include "sema/link/resources.h"
#include "sema/link/sizes.h"
#include "sema/link/uniform_locations.h"
#include "sema/link/unread.h"
#include "sema/link/zero_init.h"
#include "sema/qualifiers/memory.h"
#include "sema/resources/atomic_counter.h"
#include "sema/resources/block_layout.h"
#include "sema/resources/image.h"
#include "sema/warnings/warnings.h"

static void run_checks(Unit *unit, LinkMoment moment)
{
    FOR_EACH(check, &unit->link_checks)
        if (check->moment == moment)
            check->run(unit, check->subject);
}

static void run_extension_linkers(Unit *unit)
{
    for (const uint16_t *extension = linked_extensions; *extension; extension++)
        if (is_extension_enabled(unit->context, *extension, unit->program.end.begin))
            run_linker(unit, extension_rows[*extension].linker);
}

static void link_stage(Unit *unit)
{
    if (unit->context->options.export_functions)
        make_library(unit);
    check_calls(unit);
    settle_stage_modes(unit);
    run_extension_linkers(unit);
    run_checks(unit, WITH_STAGE);
    add_declared_modes(unit);
    size_arrays(unit);
    finish_feedback(unit);
    apply_invariant_pragma(unit);
    finish_blocks(unit);
    check_attachment_overlaps(unit);
    check_counter_overlaps(unit);
    finish_memory_qualifiers(unit);
}

static void match_stages(const Pipeline *pipeline, Map *peers)
{
    match_resources(pipeline);
    match_interfaces(pipeline, peers);
}

/* Whether another stage comes between this one and the rasterizer. */
static bool feeds_geometry(const Pipeline *pipeline, Unit *const *unit)
{
    return unit != &LAST(&pipeline->units) && unit[1]->language.stage != STAGE_FRAGMENT;
}

static void link_stages(const Pipeline *pipeline)
{
    Context *context = pipeline->context;
    FOR_EACH(unit, &pipeline->units)
        link_stage(enter_unit(*unit));
    if (context->options.warnings.enabled && !context->error_count)
        FOR_EACH(unit, &pipeline->units)
            give_warnings(enter_unit(*unit), sort_callees_first(*unit), feeds_geometry(pipeline, unit));
    if (context->options.relaxed_vulkan && !context->error_count)
        gather_loose_uniforms(pipeline);
}

/* This replaces any numbers that the variables have, so it may run again. */
static void number_and_check(const Pipeline *pipeline, const Map *peers)
{
    Context *context = pipeline->context;
    Locations *locations = assign_locations(pipeline, peers);
    assign_uniform_locations(pipeline);
    assign_bindings(pipeline);
    FOR_EACH(unit, &pipeline->units) {
        check_rectangles(enter_unit(*unit));
        run_checks(*unit, WITH_PIPELINE);
        if (wants_warning(context, WARNING_BINDING_CONFLICT) && !context->error_count)
            warn_of_binding_conflicts(*unit);
    }
    if (pipeline->units.count == 1 || context->error_count)
        return;
    check_interfaces(pipeline, locations, peers);
    check_shared_bindings(pipeline);
    if (context->options.without_spirv)
        check_driver_rules(pipeline, peers);
    if (context->options.remove_unread_outputs && !context->error_count)
        remove_unread_outputs(pipeline, locations);
}

bool link_pipeline(const Pipeline *pipeline)
{
    Context *context = pipeline->context;
    if (context->options.missing_abilities && !context->error_count)
        FOR_EACH(unit, &pipeline->units)
            check_mandated_minimum(enter_unit(*unit));
    /* Stages are matched before their arrays are sized, since an unsized array may take its size from another stage.
     * After an error they are not compared, because a mismatch would probably just follow from that error. */
    Map peers = {0};
    if (pipeline->units.count > 1 && !context->error_count)
        match_stages(pipeline, &peers);
    link_stages(pipeline);
    uint32_t earlier_messages = context->diagnostics.count;
    number_and_check(pipeline, &peers);
    if (context->options.zero_init && !context->error_count)
        FOR_EACH(unit, &pipeline->units)
            initialize_to_zero(enter_unit(*unit));
    return pipeline->units.count == 1 && !context->error_count && context->diagnostics.count == earlier_messages &&
           !context->options.zero_init;
}

typedef struct {
    const Type *type;
    uint32_t length_alone;
} SizedArray;

/* Matches the stages as they were before their arrays were sized. Returns false if an array then gets another size. */
static bool match_linked_stages(const Pipeline *pipeline, Map *peers)
{
    VECTOR(SizedArray) arrays = {0};
    FOR_EACH(unit, &pipeline->units)
        FOR_EACH(array, &(*unit)->sized_by_use) {
            PUSH(pipeline->context->arena, &arrays, (SizedArray){*array, (*array)->length});
            (*array)->open->length = 0;
        }
    match_stages(pipeline, peers);
    FOR_EACH(array, &arrays) {
        size_implicitly(array->type);
        if (array->type->length != array->length_alone)
            return false;
    }
    return true;
}

bool relink_pipeline(const Pipeline *pipeline)
{
    /* Alone, each stage got the warnings of one that feeds the rasterizer. */
    FOR_EACH(unit, &pipeline->units)
        if (enter_unit(*unit)->context->options.warnings.enabled && feeds_geometry(pipeline, unit))
            return false;
    Map peers = {0};
    if (pipeline->units.count > 1 && (!match_linked_stages(pipeline, &peers) || pipeline->context->error_count))
        return false;
    number_and_check(pipeline, &peers);
    return true;
}
