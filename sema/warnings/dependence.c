#include "sema/warnings/dependence.h"

typedef VECTOR(NodeId) NodeList;

void start_graph(Graph *graph, Arena *arena)
{
    *graph = (Graph){arena};
    PUSH(arena, &graph->nodes, (Node){0});
    PUSH(arena, &graph->edges, (GraphEdge){0});
}

NodeId add_node(Graph *graph, Node node)
{
    PUSH(graph->arena, &graph->nodes, node);
    return graph->nodes.count - 1;
}

void connect_nodes(Graph *graph, NodeId from, NodeId to, EdgeKind kind, unsigned variations)
{
    if (!from || !variations)
        return;
    PUSH(graph->arena, &graph->edges,
         (GraphEdge){to, graph->nodes.items[from].first_edge, (uint8_t)kind, (uint8_t)variations});
    graph->nodes.items[from].first_edge = graph->edges.count - 1;
}

NodeId join_nodes(Graph *graph, NodeId a, NodeId b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    NodeId both = add_node(graph, (Node){0});
    add_dependence(graph, a, both);
    add_dependence(graph, b, both);
    return both;
}

NodeId filter_node(Graph *graph, NodeId node, unsigned variations)
{
    if (!node || variations == EVERY_VARIATION)
        return node;
    NodeId filtered = add_node(graph, (Node){0});
    connect_nodes(graph, node, filtered, EDGE_PLAIN, variations);
    return filtered;
}

NodeId annotate_node(Graph *graph, NodeId node, NodeNote note)
{
    NodeId annotated = node ? add_node(graph, (Node){note}) : 0;
    add_dependence(graph, node, annotated);
    return annotated;
}

#define FOR_EACH_EDGE(edge, graph, node)                                                                               \
    for (const GraphEdge *edge = &(graph)->edges.items[(graph)->nodes.items[node].first_edge]; edge->target;           \
         edge = &(graph)->edges.items[edge->next])

/* A node's set only grows, so it is visited at most once for each input. */
const uint64_t *find_inputs(const Graph *graph, NodeId first, uint32_t input_count, Variation variation)
{
    ASSERT(input_count <= 64);
    uint64_t *inputs = NEW_ARRAY(graph->arena, uint64_t, graph->nodes.count - first);
    NodeList pending = {0};
    for (uint32_t i = 0; i < input_count; i++) {
        inputs[i] = (uint64_t)1 << i;
        PUSH(graph->arena, &pending, first + i);
    }
    while (pending.count) {
        NodeId node = pending.items[--pending.count];
        FOR_EACH_EDGE(edge, graph, node)
        if (edge->target >= first && !graph->nodes.items[edge->target].is_global && edge->variations >> variation & 1 &&
            inputs[node - first] & ~inputs[edge->target - first]) {
            inputs[edge->target - first] |= inputs[node - first];
            PUSH(graph->arena, &pending, edge->target);
        }
    }
    return inputs;
}

/* A path that enters a callee from one call must not leave it towards another, unless it has passed through a global on
 * the way. So a node may be reached twice: first for some calls of its function, and then for all of them. The search
 * is breadth first, so that a warning gets few notes. */
const Cause *find_causes(const Graph *graph, Variation variation)
{
    Cause *causes = NEW_ARRAY(graph->arena, Cause, graph->nodes.count);
    bool *is_for_all_calls = NEW_ARRAY(graph->arena, bool, graph->nodes.count);
    NodeList queue = {0};
    for (NodeId node = 1; node < graph->nodes.count; node++)
        if (graph->nodes.items[node].variations >> variation & 1) {
            is_for_all_calls[node] = true;
            causes[node] = (Cause){node, node};
            PUSH(graph->arena, &queue, node);
        }
    for (uint32_t next = 0; next < queue.count; next++) {
        NodeId node = queue.items[next];
        FOR_EACH_EDGE(edge, graph, node)
        {
            NodeId target = edge->target;
            bool holds_for_all_calls =
                graph->nodes.items[target].is_global || (is_for_all_calls[node] && edge->kind != EDGE_INTO_CALLEE);
            if (!(edge->variations >> variation & 1) || (edge->kind == EDGE_OUT_OF_CALLEE && !is_for_all_calls[node]) ||
                (causes[target].source && is_for_all_calls[target] >= holds_for_all_calls))
                continue;
            if (!causes[target].source)
                causes[target] = (Cause){node, causes[node].source};
            is_for_all_calls[target] = holds_for_all_calls;
            PUSH(graph->arena, &queue, target);
        }
    }
    return causes;
}
