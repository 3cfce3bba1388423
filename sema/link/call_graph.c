#include "sema/link/call_graph.h"

#include "sema/program/intrinsic.h"

enum { UNVISITED, ON_PATH, FINISHED };

static void note_reached(Unit *unit, Callee callee)
{
    Function *function = callee.function;
    function->is_reached = true;
    if (!function->body && !is_spirv_instruction(function) && !unit->has_syntax_errors && !is_partial(unit))
        report_link_error(unit->context, callee.range, "'%s' is declared, but never defined", function->name->text);
    FOR_EACH(error, &function->latent_errors)
        report_error(unit->context, error->range, "%s", error->message);
}

/* Depth first, with a stack of its own, because a chain of calls may be longer than the C stack is deep. */
static void check_calls_from(Unit *unit, Callee root, bool is_reached)
{
    typedef struct {
        Function *function;
        uint32_t next;
    } Visit;
    VECTOR(Visit) path = {0};
    for (Callee callee = root;; callee = LAST(&path).function->callees.items[LAST(&path).next++]) {
        Function *function = callee.function;
        if (function->visit == ON_PATH)
            report_link_error(unit->context, callee.range, "this call makes '%s' recursive, which GLSL forbids",
                              function->name->text);
        if (function->visit == UNVISITED) {
            if (is_reached)
                note_reached(unit, callee);
            function->visit = ON_PATH;
            PUSH(unit->arena, &path, (Visit){function, 0});
        }
        for (; path.count && LAST(&path).next == LAST(&path).function->callees.count; path.count--)
            LAST(&path).function->visit = FINISHED;
        if (!path.count)
            return;
    }
}

void check_calls(Unit *unit)
{
    Function *main = unit->program.main;
    if (main)
        check_calls_from(unit, (Callee){main, main->range}, true);
    else if (!unit->context->error_count && !is_partial(unit))
        report_link_error(unit->context, unit->program.end, "the shader has no '%s' function",
                          unit->context->options.source_entry_point);
    FOR_EACH(callee, &unit->global_callees)
        check_calls_from(unit, *callee, true);
    FOR_EACH(function, &unit->program.functions)
        check_calls_from(unit, (Callee){*function, (*function)->range},
                         unit->context->options.keep_uncalled && (*function)->body);
}
