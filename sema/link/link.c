#include "sema/link/link.h"

#include "sema/analyzer/rules.h"
#include "sema/interface/feedback.h"
#include "sema/interface/invariance.h"
#include "sema/link/bindings.h"
#include "sema/link/call_graph.h"
#include "sema/link/locations.h"
#include "sema/link/modes.h"
#include "sema/link/sizes.h"
#include "sema/link/uniform_locations.h"
#include "sema/qualifiers/memory.h"
#include "sema/resources/atomic_counter.h"
#include "sema/resources/block_layout.h"
#include "sema/resources/image.h"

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

LinkedStage link_stage(Unit *unit)
{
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
    check_rectangles(unit);
    return (LinkedStage){unit, &unit->program};
}

void link_pipeline(const LinkedStage *stages, uint32_t count)
{
    for (const LinkedStage *stage = stages; stage < stages + count; stage++) {
        assign_locations(stage->whole);
        assign_uniform_locations(stage->whole);
        assign_bindings(stage->whole);
        run_checks(stage->whole, WITH_PIPELINE);
    }
}
