/* Builds the graph of a stage, and reports the checks that fail. */
#include "sema/warnings/uniformity.h"

#include "sema/warnings/linear_form.h"

/* A warning shows the nearest few notes on the path back to the source, and then the source. Both limits keep time
 * linear. */
enum { MOST_NOTES = 4, MOST_STEPS_SEARCHED = 200 };

static const struct {
    Warning warning;
    const char *format, *advice;
} messages[] = {
    [IN_WORKGROUP] = {WARNING_NONUNIFORM_BARRIER, "only some invocations of the workgroup may reach '%s'",
                      "all must reach it, or none"},
    [IN_SUBGROUP] = {WARNING_NONUNIFORM_INDEX, "the index into the descriptors '%s' varies between invocations",
                     "put it in 'nonuniformEXT(...)'"},
    [IN_QUAD] = {WARNING_NONUNIFORM_DERIVATIVE, "'%s' needs derivatives, but neighbouring invocations may not reach it",
                 "call it before the branch, or give it a level or gradients"},
};

static NodeId next_note(const Graph *graph, const Cause *causes, NodeId node)
{
    for (int i = 0; i < MOST_STEPS_SEARCHED && !graph->nodes.items[node].note.format; i++)
        node = causes[node].previous;
    return node;
}

/* The branch or jump that makes the control vary, which may be in a caller. */
static NodeId deciding_node(const Graph *graph, const Cause *causes, NodeId control)
{
    NodeId node = next_note(graph, causes, control);
    for (int i = 0; i < MOST_NOTES && graph->nodes.items[node].note.is_call; i++)
        node = next_note(graph, causes, causes[node].previous);
    return node;
}

static void explain(const Uniformity *walk, const Cause *causes, NodeId node)
{
    NodeId source = causes[node].source;
    const Node *nodes = walk->graph.nodes.items;
    for (int i = 0; i <= MOST_NOTES; i++, node = causes[node].previous) {
        node = i < MOST_NOTES ? next_note(&walk->graph, causes, node) : source;
        if (nodes[node].note.format)
            report_note(walk->linter->context, nodes[node].note.range, nodes[node].note.format, nodes[node].note.name);
        if (node == source)
            return;
    }
}

/* A varying branch or jump gets one warning, however many barriers or derivatives depend on it. */
static void run_checks(Uniformity *walk, Variation variation)
{
    Context *context = walk->linter->context;
    const Cause *causes = NULL;
    Map reported = {0};
    FOR_EACH(check, &walk->checks) {
        if (check->variation != variation || !wants_warning(context, messages[variation].warning))
            continue;
        if (!causes)
            causes = find_causes(&walk->graph, variation);
        if (!causes[check->node].source || !causes[check->other].source)
            continue;
        MapKey key = {variation == IN_SUBGROUP ? file_location(&context->sources, check->range.begin)
                                               : deciding_node(&walk->graph, causes, check->node),
                      0};
        if (map_find(&reported, key))
            continue;
        map_store(walk->arena, &reported, key, walk);
        report_advice(context, messages[variation].warning, check->range, messages[variation].format, check->name);
        report_label(context, "%s", messages[variation].advice);
        explain(walk, causes, check->node);
    }
}

/* A small workgroup that asks about its subgroups probably has a path for the case that there is only one. */
static bool may_be_one_subgroup(const Linter *linter)
{
    const Program *program = &linter->unit->program;
    if (!program->workgroup_size || count_local_ids(linter, 3) > WIDEST_SUBGROUP)
        return false;
    FOR_EACH(global, &program->globals) {
        const VariableRow *row = (*global)->builtin;
        if (row && (*global)->is_used &&
            (row->builtin == SpvBuiltInSubgroupSize || row->builtin == SpvBuiltInNumSubgroups))
            return true;
    }
    return false;
}

void warn_of_nonuniformity(const Linter *linter)
{
    const Program *program = &linter->unit->program;
    Uniformity walk = {linter, linter->arena,
                       .summaries = NEW_ARRAY(linter->arena, CallSummary, program->functions.count),
                       .globals = NEW_ARRAY(linter->arena, NodeId, program->globals.count)};
    walk.walker = uniformity_walker(&walk);
    walk.may_be_one_subgroup = may_be_one_subgroup(linter);
    start_graph(&walk.graph, linter->arena);
    FOR_EACH(function, &linter->functions)
        if ((*function)->is_reached)
            trace_function(&walk, *function);
    PUSH(walk.arena, &walk.scopes, (ControlScope){0});
    FOR_EACH(global, &program->globals)
        if ((*global)->initializer && !(*global)->constness && !(*global)->qualifiers.storage)
            assign_variable(&walk, *global, evaluate_lanes(&walk, (*global)->initializer));
    for (Variation variation = 0; variation < VARIATION_COUNT; variation++)
        run_checks(&walk, variation);
}
