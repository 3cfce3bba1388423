/* Finds what differs between invocations. One walk of each function adds its data and control dependences to a graph:
 *
 *     uint id = gl_LocalInvocationIndex;      source -> id
 *     uint n = 1;
 *     if (id > 0)                             id -> condition
 *         n = 2;                              condition -> n, where the arms meet
 *     if (n > 1)                              n -> second condition
 *         barrier();                          a check of the second condition
 *
 * When the graph is complete, a check fails if a path leads to it from a source. */
#ifndef SEMA_WARNINGS_UNIFORMITY_H
#define SEMA_WARNINGS_UNIFORMITY_H

#include "sema/warnings/dependence.h"
#include "sema/warnings/linter.h"

/* A value has a lane for each component or member, so that 'id.y' can be uniform though 'id.x' is not. The elements of
 * an array share their lanes. `count` may also be 1, for a node that all lanes share, or 0 if none varies. */
enum { MOST_LANES = 32, MOST_SUMMARY_LANES = 64 };
typedef struct {
    const NodeId *nodes;
    uint32_t count;
} Lanes;

/* Code that is wrong if both nodes vary. For a derivative they are the control and the coordinates; for a barrier or an
 * index they are the same node. */
typedef struct {
    Variation variation;
    NodeId node, other;
    Range range;
    const char *name;
} UniformityCheck;

/* A function as its callers see it. Its inputs are the lanes of the parameters in order, as far as they fit. Its
 * outputs are whether it ends the invocation, the lanes of the result, and those of the parameters that it writes. */
typedef struct {
    NodeId control, first_input, first_output;
    uint32_t input_count, output_count;
    uint64_t (*inputs_of)[VARIATION_COUNT]; /* for each output */
    bool can_end;                           /* the invocation */
} CallSummary;

typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_END /* of the invocation */, JUMP_COUNT } JumpKind;

/* The value of a lane of a local variable, and the `time` of its assignment. */
typedef struct {
    uint32_t lane;
    NodeId node;
    uint32_t time;
} LaneValue;
typedef VECTOR(LaneValue) LaneValues;

/* What a jump can leave: a function's body, a loop or a switch. */
typedef struct {
    uint32_t start;           /* the `time` at which a loop began; else 0 */
    NodeId entered;           /* varies if only some invocations are in it at all */
    NodeId branch;            /* the conditions between its start and the code at hand */
    NodeId jumped;            /* the conditions of the jumps that may have skipped the code at hand */
    NodeId jumps[JUMP_COUNT]; /* the conditions of all its jumps of each kind */
    bool has_jump[JUMP_COUNT];
    NodeId condition;      /* a loop's, or a switch's selector */
    uint32_t trail_length; /* as the loop or the latest case began */
    Exit body_exit;        /* of a loop */
    LaneValues escaped;    /* what was assigned on the way to a 'break' or 'continue' */
} ControlScope;

/* An else-if chain that is being walked. */
typedef struct {
    NodeId branch, jumped_before, jumped_after; /* the scope's `branch` and `jumped` outside it */
    NodeId conditions;                          /* all of them so far */
    uint32_t trail_length;                      /* as the latest arm began */
    uint32_t path_count;                        /* the arms that fall through */
    LaneValues incoming;                        /* what those assigned */
} OpenSelection;

typedef struct {
    const Linter *linter;
    Arena *arena;
    Graph graph;
    VECTOR(UniformityCheck) checks;
    CallSummary *summaries;
    NodeId *globals; /* the first lane of each, once it is used */
    Map lane_counts;
    bool may_be_one_subgroup; /* the workgroup */
    Walker walker;
    Lanes value;               /* of the expression just walked, until take_lanes */
    uint32_t nonuniform_depth; /* of 'nonuniformEXT(...)' around the expression at hand */

    const Function *function;
    uint32_t *first_lanes; /* of each local */
    LaneValue *current;    /* of each lane */
    uint32_t *scratch;     /* for each lane; zero between uses */
    LaneValues trail;      /* the earlier values, so that assignments can be undone */
    uint32_t time;         /* how many loops have begun */
    VECTOR(ControlScope) scopes;
    VECTOR(OpenSelection) selections;
    Map loop_phis; /* by a loop's start and a lane: the lane's node at the top of an iteration */
} Uniformity;

/* uniform_values.c */
uint32_t count_lanes(Uniformity *walk, const Type *type);
Lanes evaluate_lanes(Uniformity *walk, const Expression *expression);
bool evaluate_operand(void *user, Expression **slot);
bool evaluate_operator(void *user, const Expression *expression);
Lanes take_lanes(Uniformity *walk);
/* The node for a branch on a condition with this value. */
NodeId branch_node(Uniformity *walk, const Expression *condition, Lanes value);
void assign_variable(Uniformity *walk, const Variable *variable, Lanes value);

static inline NodeId lane_of(Lanes lanes, uint32_t index)
{
    return lanes.count > 1 ? lanes.nodes[index < lanes.count ? index : 0] : lanes.count ? lanes.nodes[0] : 0;
}

/* uniform_control.c */
Walker uniformity_walker(Uniformity *walk);
NodeId read_lane(Uniformity *walk, uint32_t lane);
void write_lane(Uniformity *walk, uint32_t lane, NodeId node);
/* The node that varies if only some invocations run the code at hand. */
NodeId current_control(Uniformity *walk);
/* `condition` is 0 for a jump that is taken whenever it is reached; a call that may discard has a node for that. */
void note_jump(Uniformity *walk, JumpKind kind, NodeId condition, Range range);
void trace_function(Uniformity *walk, const Function *function);

#endif
