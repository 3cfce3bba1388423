/* Builds SSA form directly, while structured control flow is being lowered. Each promoted variable is a slot that
 * holds its current value.
 *
 * The first write to a slot in a construct saves the old value in an undo log. So at a jump, the log lists the slots
 * that have changed since the construct began, and the edge records their values. At the jump's target the log is
 * undone, and each of those slots gets a phi, unless all the edges agree. The work is proportional to the changes, not
 * to the number of live variables.
 *
 *     int x = 1, y = 2;
 *     if (c)
 *         x = 3;         the log saves x = 1; this arm's edge records x = 3, and the other edge nothing
 *     use(x, y);         x = phi(3, 1), and y is never looked at
 */
#ifndef SPVGEN_IR_SSA_H
#define SPVGEN_IR_SSA_H

#include "spvgen/ir/builder.h"

typedef uint32_t SlotIndex;

typedef struct {
    Id type, value;             /* the value is 0 until the first write */
    uint32_t log_position;      /* one more than the index of its latest entry in the undo log; 0 if it has none */
    uint32_t incoming_position; /* while a join is placed: one more than the index of its phi's operands */
    bool relaxed;               /* its phis get RelaxedPrecision */
    uint32_t label;             /* for debug information: if not 0, each write is passed to `report_write` with this */
} Slot;

typedef struct {
    SlotIndex slot;
    Id value;
    uint32_t log_position; /* in the undo log: the slot's previous one */
} Change;

/* The state at the start of a construct. Slots made after it are local to the construct, and need
 * no phi where it ends. */
typedef struct {
    uint32_t log_length, slot_count;
} Checkpoint;

typedef struct {
    Builder *builder;
    VECTOR(Slot) slots;
    VECTOR(Change) undo_log; /* the values that writes have overwritten */
    Checkpoint innermost;
    void (*report_write)(Builder *builder, uint32_t label, Id value);
} Ssa;

typedef struct {
    Id from;
    Change *changes; /* the values at the jump, of the slots written since the join's checkpoint */
    uint32_t count;
} Edge;

/* A block that is not placed yet, and the jumps to it so far. */
typedef struct {
    Id label;
    Checkpoint checkpoint;
    VECTOR(Edge) edges;
} Join;

/* The slot's phis are relaxed if the builder is now. */
SlotIndex new_slot(Ssa *ssa, Id type);
Id read_slot(Ssa *ssa, SlotIndex slot);
void write_slot(Ssa *ssa, SlotIndex slot, Id value);

/* Returns the enclosing construct's checkpoint. Pass that to leave_construct just before placing the merge block. */
Checkpoint enter_construct(Ssa *ssa);

static inline void leave_construct(Ssa *ssa, Checkpoint outer)
{
    ssa->innermost = outer;
}

/* These leave a construct that has no merge block. The first keeps its writes, and the second undoes them. */
void commit_construct(Ssa *ssa, Checkpoint outer);
void abandon_construct(Ssa *ssa, Checkpoint outer);

/* The join must be a block of the innermost construct, or that construct's merge block. */
Join new_join(Ssa *ssa);

/* Notes that the current block is about to branch to the join. */
void add_edge(Ssa *ssa, Join *join);
void jump(Ssa *ssa, Join *join);

/* Starts the join's block, and sets each slot to its value there, which may be a new phi. Returns whether any edge
 * reaches the block; if none does, the block is started all the same. */
bool place_join(Ssa *ssa, Join *join);

/* A loop header's phis, which are made before the values on the back edge are known. */
typedef VECTOR(Change) LoopPhis;
/* `entered_from` is the preheader. Returns false if the slot already has a phi in this header. */
bool add_loop_phi(Ssa *ssa, LoopPhis *phis, SlotIndex slot, Id entered_from);
/* Fills in the values on the back edge. Call it in the block that branches back, even if that is unreachable. */
void close_loop_phis(Ssa *ssa, const LoopPhis *phis, bool is_reached);
/* Replaces a loop header's phi by its initial value, if the loop never changes the value or never repeats. */
void simplify_loop_phi(Builder *builder, Instruction *phi, bool is_repeated);

#endif
