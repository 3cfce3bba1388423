#include "sema/link/call_graph.h"

enum { UNVISITED, ON_PATH, FINISHED };

typedef struct {
    Function *function;
    uint32_t next_callee;
} PathStep;

/* A depth-first search with a stack of its own, because a chain of calls may be longer than the C stack is deep. */
typedef struct {
    Unit *unit;
    uint8_t *states; /* by the function's index */
    VECTOR(PathStep) path;
    FunctionList postorder; /* only the functions that have a body */
} CallSearch;

static CallSearch start_search(Unit *unit)
{
    return (CallSearch){unit, NEW_ARRAY(unit->arena, uint8_t, unit->program.functions.count)};
}

static void note_reached(Unit *unit, Callee callee)
{
    Function *function = callee.function;
    function->is_reached = true;
    if (!function->body && !has_supplied_body(function) && !unit->has_syntax_errors && !is_partial(unit))
        report_link_error(unit->context, callee.range, "'%s' is declared, but never defined", function->name->text);
    FOR_EACH(error, &function->latent_errors)
        report_error(unit->context, error->range, "%s", error->message);
}

static void enter_callee(CallSearch *search, Callee callee, bool is_reached)
{
    uint8_t *state = &search->states[callee.function->index];
    if (*state == ON_PATH)
        report_link_error(search->unit->context, callee.range, "this call makes '%s' recursive, which GLSL forbids",
                          callee.function->name->text);
    if (*state != UNVISITED)
        return;
    if (is_reached)
        note_reached(search->unit, callee);
    *state = ON_PATH;
    PUSH(search->unit->arena, &search->path, (PathStep){callee.function});
}

static void search_from(CallSearch *search, Callee root, bool is_reached)
{
    enter_callee(search, root, is_reached);
    while (search->path.count) {
        PathStep *step = &LAST(&search->path);
        if (step->next_callee < step->function->callees.count) {
            enter_callee(search, step->function->callees.items[step->next_callee++], is_reached);
            continue;
        }
        search->states[step->function->index] = FINISHED;
        if (step->function->body)
            PUSH(search->unit->arena, &search->postorder, step->function);
        search->path.count--;
    }
}

static FunctionList search_the_rest(CallSearch *search, bool are_reached)
{
    FOR_EACH(function, &search->unit->program.functions)
        search_from(search, (Callee){*function, (*function)->range}, are_reached && (*function)->body);
    return search->postorder;
}

void check_calls(Unit *unit)
{
    CallSearch search = start_search(unit);
    Function *main = unit->program.main;
    if (main)
        search_from(&search, (Callee){main, main->range}, true);
    else if (!unit->context->error_count && !is_partial(unit))
        report_link_error(unit->context, unit->program.end, "the shader has no '%s' function",
                          unit->context->options.source_entry_point);
    FOR_EACH(callee, &unit->global_callees)
        search_from(&search, *callee, true);
    unit->program.callees_first = search_the_rest(&search, unit->context->options.keep_uncalled);
}

FunctionList sort_callees_first(Unit *unit)
{
    CallSearch search = start_search(unit);
    return search_the_rest(&search, false);
}
