/* A graph of what depends on what. A node is a value, or the choice of whether some code runs; an edge says that one
 * varies if another does. Each function is put in once, and a call gets summary edges from arguments to results, so
 * that one caller's varying argument does not taint the results of another (Horwitz, Reps and Binkley, 1990). */
#ifndef SEMA_WARNINGS_DEPENDENCE_H
#define SEMA_WARNINGS_DEPENDENCE_H

#include "base/context.h"

/* The groups of invocations within which a value may vary, one for each warning. A set of them is a mask of 1 <<
 * Variation. */
typedef enum {
    IN_WORKGROUP,
    IN_SUBGROUP, /* unless 'nonuniformEXT' declares it */
    IN_QUAD,
    VARIATION_COUNT
} Variation;
enum { EVERY_VARIATION = (1 << VARIATION_COUNT) - 1 };

typedef uint32_t NodeId; /* 0 never varies */

/* What a warning says of a node on the path from its cause. The format takes the name, and is NULL for no note. */
typedef struct {
    Range range;
    const char *format, *name;
    bool is_call;
} NodeNote;

typedef struct {
    NodeNote note;
    uint32_t first_edge;
    uint8_t variations; /* how it varies by itself, as an input does; such a node is a source */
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

/* A node that varies if either does. */
NodeId join_nodes(Graph *graph, NodeId a, NodeId b);
/* A node that follows `node`, but only in these variations. */
NodeId filter_node(Graph *graph, NodeId node, unsigned variations);
/* A node that follows `node`, and carries a note. */
NodeId annotate_node(Graph *graph, NodeId node, NodeNote note);

/* The latest function's nodes start with its inputs, of which there are at most 64. Returns, for each node from `first`
 * on, the set of inputs that it depends on. */
const uint64_t *find_inputs(const Graph *graph, NodeId first, uint32_t input_count, Variation variation);

/* Why a node varies: its predecessor on a short path from a source, and that source. Both are 0 if it does not vary,
 * and both are the node itself if it is a source. */
typedef struct {
    NodeId previous, source;
} Cause;

/* Returns one for each node. */
const Cause *find_causes(const Graph *graph, Variation variation);

#endif
