/* Inlining and unrolling copy code, and the cost of a copy is known only once it has been lowered and folded. So each
 * is speculative: a trial emits the code, and rolls the builder back if it costs too much or cannot be finished.
 *
 *     begin_trial(emitter, &trial, ...);
 *     lower the function's body, or each iteration of the loop
 *     if (!end_trial(emitter, &trial))
 *         lower an ordinary call or loop
 *
 * Cost is the number of words emitted, plus one for each tree node lowered. All the copies in a module, including the
 * abandoned ones, draw on one budget, so time and size stay linear. */
#ifndef SPVGEN_LOWER_TRIAL_H
#define SPVGEN_LOWER_TRIAL_H

#include "spvgen/lower/emitter.h"

typedef enum {
    TRIAL_LOOP,
    TRIAL_CALL,
    TRIAL_ONLY_CALL, /* a function's only call: the body is moved and not copied, so it is free */
} TrialKind;

typedef struct Trial {
    struct Trial *outer;
    TrialKind kind;
    uint64_t start, limit; /* in the module's cost */
    uint64_t least_limit;  /* the lowest limit of this trial and those around it */

    /* The state that a rollback restores. */
    BuilderMark mark;
    Checkpoint outer_checkpoint;
    uint32_t debug_local_count, copied_scalars;
} Trial;

/* The most that the next copy may cost. */
uint64_t affordable_cost(const Emitter *emitter);

void begin_trial(Emitter *emitter, Trial *trial, TrialKind kind, uint64_t most_cost);
/* Returns true if the trial's code is kept, and false if it has been rolled back. */
bool end_trial(Emitter *emitter, Trial *trial);

/* Marks the trial, and so those inside it, for rollback. Until its end_trial, lowering skips all that it can. */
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
