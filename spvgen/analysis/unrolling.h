/* Predicts what lowering will know once it has inlined and unrolled: which marked loops are worth trying, and which
 * arrays and matrices will be indexed only by constants, so that they need no memory. It follows no values, only what
 * depends on what. No result rests on it: lowering counts a loop's trips itself, and starts again if an index is not
 * known. */
#ifndef SPVGEN_ANALYSIS_UNROLLING_H
#define SPVGEN_ANALYSIS_UNROLLING_H

#include "spvgen/analysis/counting.h"

/* The copies in one module hold at most so many nodes of the tree, which keeps it linear in the source. */
enum { MOST_UNROLLED_NODES = 200000, MOST_TRIPS = 1024 };

/* An [[unroll]] loop that only its condition leaves, and that holds no loop that will stay. */
typedef struct {
    const Counting *counting;
    uint32_t size; /* of one trip, in nodes of the tree */
} Unrollable;

/* The Unrollable of each loop's Statement. With `frees_arrays`, it also takes ADDRESS_FOR_INDEX away in `usage`. */
Map plan_unrolling(Arena *arena, const Program *program, const InliningPlan *inlining, Usage *usage, bool frees_arrays);

#endif
