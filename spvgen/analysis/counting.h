/* To learn how often a loop runs, lowering rehearses its condition and its steps, without the rest of the body. This
 * finds those steps. Leaving one out costs only a wrong estimate, since each unrolled trip tests the condition again.
 */
#ifndef SPVGEN_ANALYSIS_COUNTING_H
#define SPVGEN_ANALYSIS_COUNTING_H

#include "spvgen/analysis/inlining.h"

enum { MOST_STEPS = 8 };

typedef struct {
    const Expression *steps[MOST_STEPS]; /* in the order in which they run */
    uint32_t step_count;
    uint32_t local_count;      /* declared before the body */
    bool condition_has_effect; /* or may have, as in `i++ < 4` */
    bool scales_counter;       /* a step shifts, multiplies or divides what the condition tests */
} Counting;

/* NULL unless the loop is marked [[unroll]] and can be rehearsed. So many locals are declared before its body. */
const Counting *find_counting(Arena *arena, const InliningPlan *inlining, const Statement *loop, uint32_t local_count);

#endif
