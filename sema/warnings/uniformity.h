/* Finds what differs between invocations. One walk of each function puts its values and its control into a graph of
 * dependence; the places that need uniformity are judged once that is whole. */
#ifndef SEMA_WARNINGS_UNIFORMITY_H
#define SEMA_WARNINGS_UNIFORMITY_H

#include "sema/warnings/dependence.h"
#include "sema/warnings/survey.h"

/* A value has a lane for each component or member, so that 'id.y' can be uniform though 'id.x' is not. The elements of
 * an array share their lanes. If there are fewer nodes than that, there is one for all, or none. */
enum { MOST_LANES = 32, MOST_PORTS = 64 };
typedef struct {
    const NodeId *nodes;
    uint32_t count;
} Lanes;

/* Code that is wrong if both of its nodes vary. */
typedef struct {
    Variation variation;
    NodeId node, other;
    Range range;
    const char *name;
} Demand;

/* A function as its callers see it. Its inputs are the lanes of the parameters in order, as far as they fit. Its
 * outputs are whether it ends the invocation, the lanes of the result, and those of the parameters that it writes. */
typedef struct {
    NodeId control, first_input, first_output;
    uint32_t input_count, output_count;
    uint64_t (*inputs_of)[VARIATION_COUNT]; /* for each output */
    bool can_end;
} CallSummary;

typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_END, JUMP_COUNT } JumpKind;

/* What a lane of a local variable holds, and since when. */
typedef struct {
    uint32_t lane;
    NodeId node;
    uint32_t time;
} Holding;
typedef VECTOR(Holding) Holdings;

/* A function's body, a loop or a switch. Control is counted from its start. */
typedef struct {
    uint32_t start; /* a time; 0 unless it is a loop */
    NodeId entered; /* whether an invocation is in it at all */
    NodeId branch;  /* the conditions around the code at hand */
    NodeId jumped;  /* those of the jumps that may have passed over it */
    NodeId jumps[JUMP_COUNT];
    bool has_jump[JUMP_COUNT];
    Holdings escaped; /* what was assigned on the way to a 'break' or 'continue' */
} Construct;

typedef struct {
    const Survey *survey;
    Arena *arena;
    Graph graph;
    VECTOR(Demand) demands;
    CallSummary *summaries;
    NodeId *globals; /* the first lane of each, once it is used */
    Map lane_counts;
    VECTOR(const Expression *) chain;
    uint32_t marked_depth; /* of 'nonuniformEXT(...)' around the expression at hand */

    const Function *function;
    uint32_t *first_lanes; /* of each local */
    Holding *held;
    uint32_t *scratch; /* for each lane; zero between uses */
    Holdings replaced; /* so that assignments can be taken back */
    uint32_t time;
    VECTOR(Construct) constructs;
    Map iterated; /* by loop and lane: what the lane holds as an iteration starts */
} Uniformity;

/* uniform_values.c */
uint32_t count_lanes(Uniformity *walk, const Type *type);
Lanes evaluate_lanes(Uniformity *walk, const Expression *expression);
NodeId evaluate_choice(Uniformity *walk, const Expression *condition);
void assign_variable(Uniformity *walk, const Variable *variable, Lanes value);

static inline NodeId lane_of(Lanes lanes, uint32_t index)
{
    return lanes.count > 1 ? lanes.nodes[index < lanes.count ? index : 0] : lanes.count ? lanes.nodes[0] : 0;
}

/* uniform_control.c */
NodeId read_lane(Uniformity *walk, uint32_t lane);
void write_lane(Uniformity *walk, uint32_t lane, NodeId node);
NodeId current_control(Uniformity *walk);
/* `condition` is what else decides whether it is taken, beside the control at hand. */
void note_jump(Uniformity *walk, JumpKind kind, NodeId condition, Range range);
void trace_function(Uniformity *walk, const Function *function);

#endif
