/* Builds SSA form directly, while structured control flow is being lowered. Each promoted variable is a slot that
 * holds its current value. Writes go on a trail; a jump records what the trail says has changed, and the block that it
 * reaches gets a phi wherever its edges disagree. The work is proportional to the changes, not to the live slots. */
#ifndef SPVGEN_IR_SSA_H
#define SPVGEN_IR_SSA_H

#include "spvgen/ir/builder.h"

typedef uint32_t SlotIndex;

typedef struct {
    Id type, value;  /* the value is 0 until the first write */
    uint32_t logged; /* one more than the position of its latest entry on the trail */
    uint32_t scratch;
    bool relaxed;   /* its phis get RelaxedPrecision */
    uint32_t label; /* if not 0, each write is reported under it */
} Slot;

typedef struct {
    SlotIndex slot;
    Id value;
    uint32_t logged;
} Change;

/* The state at the start of a construct. Slots made since then die with it. */
typedef struct {
    uint32_t trail_length, slot_count;
} Checkpoint;

typedef struct {
    Builder *builder;
    VECTOR(Slot) slots;
    VECTOR(Change) trail; /* old values */
    Checkpoint innermost;
    void (*report_write)(Builder *builder, uint32_t label, Id value);
} Ssa;

typedef struct {
    Id from;
    Change *changes; /* new values */
    uint32_t count;
} Edge;

/* A block that is not placed yet, and the jumps to it so far. */
typedef struct {
    Id label;
    Checkpoint checkpoint;
    VECTOR(Edge) edges;
} Join;

/* It has the builder's present precision. */
SlotIndex new_slot(Ssa *ssa, Id type);
Id read_slot(Ssa *ssa, SlotIndex slot);
void write_slot(Ssa *ssa, SlotIndex slot, Id value);

/* Returns the enclosing construct's checkpoint. Call leave_construct with it just before landing the merge block. */
Checkpoint enter_construct(Ssa *ssa);

static inline void leave_construct(Ssa *ssa, Checkpoint outer)
{
    ssa->innermost = outer;
}

/* For a construct that has no merge block: these leave it, and keep its writes or undo them. */
void commit_construct(Ssa *ssa, Checkpoint outer);
void abandon_construct(Ssa *ssa, Checkpoint outer);

/* A block of the innermost construct, or its merge block. */
Join new_join(Ssa *ssa);

/* Notes that the current block is about to branch to the join. */
void add_edge(Ssa *ssa, Join *join);
void jump(Ssa *ssa, Join *join);

/* Places the join's block and gives the slots their values there. With no edges, the block is left open all the same;
 * the result says whether it can be reached. */
bool land(Ssa *ssa, Join *join);

/* A loop header's phis, made before the values that come round are known. */
typedef VECTOR(Change) LoopPhis;
/* Returns false if the slot has one already. */
bool add_loop_phi(Ssa *ssa, LoopPhis *phis, SlotIndex slot, Id entered_from);
/* Called in the block that branches back, whether or not it can be reached. */
void close_loop_phis(Ssa *ssa, const LoopPhis *phis, bool is_reached);
/* Replaces a header's phi by its first value, if the loop never changes that or never repeats. */
void simplify_loop_phi(Builder *builder, Instruction *phi, bool is_repeated);

#endif
