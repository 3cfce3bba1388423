/* Inlining and unrolling copy code, and what a copy costs shows only once it has been lowered and folded. So each is
 * tried, and taken back if it goes wrong:
 *
 *     begin_trial(emitter, &trial, ...);
 *     lower the function's body, or each trip of the loop
 *     if (!end_trial(emitter, &trial))
 *         lower the call, or the loop, as it stands
 *
 * Cost is the words of the instructions made, and one more for each node of the tree that was lowered to make them.
 * All the copies of a module draw on one budget, the abandoned ones too, so time and size stay linear. */
#ifndef SPVGEN_LOWER_TRIAL_H
#define SPVGEN_LOWER_TRIAL_H

#include "spvgen/lower/emitter.h"

typedef enum {
    TRIAL_LOOP,
    TRIAL_CALL,
    TRIAL_ONLY_CALL, /* it moves a body and copies nothing, so it is free */
} TrialKind;

typedef struct Trial {
    struct Trial *outer;
    TrialKind kind;
    uint64_t start, limit; /* in the module's cost */
    uint64_t least_limit;  /* of this and the outer ones */

    /* To go back to. */
    BuilderMark mark;
    Checkpoint outer_checkpoint;
    uint32_t debug_local_count, copied_scalars;
} Trial;

/* The most that the next copy may cost. */
uint64_t affordable_cost(const Emitter *emitter);

void begin_trial(Emitter *emitter, Trial *trial, TrialKind kind, uint64_t most_cost);
/* Returns whether what it made stays. */
bool end_trial(Emitter *emitter, Trial *trial);

/* The trial will be taken back, with those inside it. Until then, lowering skips all that it can. */
void abandon_trial(Emitter *emitter, const Trial *trial);
/* The same for every loop that is being unrolled, if any. */
void abandon_unrolling(Emitter *emitter);
void abandon_costly_trials(Emitter *emitter);

static inline bool is_abandoned(Emitter *emitter)
{
    if (emitter->trial && emitter->module->cost > emitter->trial->least_limit)
        abandon_costly_trials(emitter);
    return emitter->abandoned;
}

/* Whether the innermost loop around the statement at hand, in its own function, is being unrolled. */
static inline bool is_in_unrolled_loop(const Emitter *emitter)
{
    return emitter->trial && emitter->trial->kind == TRIAL_LOOP;
}

#endif
