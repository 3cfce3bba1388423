/* A graph of what depends on what. A node is a value, or the choice of whether some code runs; an edge says that one
 * varies if another does. Each function is put in once, and a call gets shortcuts from its arguments to its results, so
 * that one caller's varying argument does not taint the results of another (Horwitz, Reps and Binkley, 1990). */
#ifndef SEMA_WARNINGS_DEPENDENCE_H
#define SEMA_WARNINGS_DEPENDENCE_H

#include "base/context.h"

/* The ways to vary, each of which one warning minds. A set of them is a mask of 1 << Variation. */
typedef enum {
    IN_WORKGROUP,
    IN_SUBGROUP, /* and without 'nonuniformEXT' to say so */
    IN_QUAD,
    VARIATION_COUNT
} Variation;
enum { EVERY_VARIATION = (1 << VARIATION_COUNT) - 1 };

typedef uint32_t NodeId; /* 0 never varies */

/* A step that the notes of a warning show. The format takes the name. */
typedef struct {
    Range range;
    const char *format, *name;
} Story;

typedef struct {
    Story story;
    uint32_t first_edge;
    uint8_t variations; /* of a source */
    bool is_global;
} Node;

typedef enum { EDGE_PLAIN, EDGE_INTO_CALLEE, EDGE_OUT_OF_CALLEE } EdgeKind;

typedef struct {
    NodeId target;
    uint32_t next;
    uint8_t kind, variations; /* the ones that it passes on */
} GraphEdge;

typedef struct {
    Arena *arena;
    VECTOR(Node) nodes;
    VECTOR(GraphEdge) edges;
} Graph;

void start_graph(Graph *graph, Arena *arena);
NodeId add_node(Graph *graph, Node node);
void connect_nodes(Graph *graph, NodeId from, NodeId to, EdgeKind kind, unsigned variations);

static inline void add_dependence(Graph *graph, NodeId from, NodeId to)
{
    connect_nodes(graph, from, to, EDGE_PLAIN, EVERY_VARIATION);
}

/* These give a node that varies if theirs do: either of two; one, in only some ways; and one, with a story. */
NodeId join_nodes(Graph *graph, NodeId a, NodeId b);
NodeId filter_node(Graph *graph, NodeId node, unsigned variations);
NodeId tell_of_node(Graph *graph, NodeId node, Story story);

/* The latest function's nodes start with its inputs, of which there are at most 64. Returns, for each node from `first`
 * on, the set of inputs that it depends on. */
const uint64_t *find_inputs(const Graph *graph, NodeId first, uint32_t input_count, Variation variation);

/* For each node, 0 if it does not vary, and else the node that makes it: itself, for a source. */
const NodeId *find_causes(const Graph *graph, Variation variation);

#endif
