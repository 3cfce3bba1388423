/* Judges the graph, and words the warnings. */
#include "sema/warnings/uniformity.h"

/* A long story loses its middle, and the search for its steps is bounded. */
enum { MOST_STEPS_TOLD = 4, MOST_STEPS_SEARCHED = 200 };

static const struct {
    Warning warning;
    const char *format, *advice;
} complaints[] = {
    [IN_WORKGROUP] = {WARNING_NONUNIFORM_BARRIER, "only some invocations of the workgroup may reach '%s'",
                      "all must reach it, or none"},
    [IN_SUBGROUP] = {WARNING_NONUNIFORM_INDEX, "the index into the descriptors '%s' varies between invocations",
                     "put it in 'nonuniformEXT(...)'"},
    [IN_QUAD] = {WARNING_NONUNIFORM_DERIVATIVE, "'%s' needs derivatives, but neighbouring invocations may not reach it",
                 "call it before the branch, or give it a level or gradients"},
};

/* A node's cause was reached before it, but may have a higher number. */
static const NodeId *find_sources(const Graph *graph, const NodeId *causes)
{
    NodeId *sources = NEW_ARRAY(graph->arena, NodeId, graph->nodes.count);
    for (NodeId start = 1; start < graph->nodes.count; start++) {
        NodeId known = start;
        while (causes[known] && !sources[known] && causes[known] != known)
            known = causes[known];
        NodeId source = sources[known] ? sources[known] : known;
        for (NodeId node = start; causes[node] && !sources[node]; node = causes[node])
            sources[node] = source;
    }
    return sources;
}

static NodeId next_story(const Graph *graph, const NodeId *causes, NodeId node)
{
    for (int i = 0; i < MOST_STEPS_SEARCHED && !graph->nodes.items[node].story.format; i++)
        node = causes[node];
    return node;
}

static void tell_story(const Uniformity *walk, const NodeId *causes, NodeId node, NodeId source)
{
    const Node *nodes = walk->graph.nodes.items;
    for (int i = 0; i <= MOST_STEPS_TOLD; i++, node = causes[node]) {
        node = i < MOST_STEPS_TOLD ? next_story(&walk->graph, causes, node) : source;
        if (nodes[node].story.format)
            report_note(walk->survey->context, nodes[node].story.range, nodes[node].story.format,
                        nodes[node].story.name);
        if (node == source)
            return;
    }
}

/* One branch or jump gets one warning, however many calls it cuts off. */
static void judge_demands(Uniformity *walk, Variation variation)
{
    Context *context = walk->survey->context;
    const NodeId *causes = NULL, *sources = NULL;
    Map reported = {0};
    FOR_EACH(demand, &walk->demands) {
        if (demand->variation != variation || !wants_warning(context, complaints[variation].warning))
            continue;
        if (!causes)
            sources = find_sources(&walk->graph, causes = find_causes(&walk->graph, variation));
        if (!causes[demand->node] || !causes[demand->other])
            continue;
        MapKey key = {variation == IN_SUBGROUP ? file_location(&context->sources, demand->range.begin)
                                               : next_story(&walk->graph, causes, demand->node),
                      0};
        if (map_find(&reported, key))
            continue;
        map_store(walk->arena, &reported, key, walk);
        report_advice(context, complaints[variation].warning, demand->range, complaints[variation].format,
                      demand->name);
        report_label(context, "%s", complaints[variation].advice);
        tell_story(walk, causes, demand->node, sources[demand->node]);
    }
}

void warn_of_nonuniformity(const Survey *survey)
{
    const Program *program = &survey->unit->program;
    Uniformity walk = {survey, survey->arena,
                       .summaries = NEW_ARRAY(survey->arena, CallSummary, program->functions.count),
                       .globals = NEW_ARRAY(survey->arena, NodeId, program->globals.count)};
    start_graph(&walk.graph, survey->arena);
    FOR_EACH(function, &survey->functions)
        if ((*function)->is_reached)
            trace_function(&walk, *function);
    PUSH(walk.arena, &walk.constructs, (Construct){0});
    FOR_EACH(global, &program->globals)
        if ((*global)->initializer && !(*global)->constness && !(*global)->qualifiers.storage)
            assign_variable(&walk, *global, evaluate_lanes(&walk, (*global)->initializer));
    for (Variation variation = 0; variation < VARIATION_COUNT; variation++)
        judge_demands(&walk, variation);
}
