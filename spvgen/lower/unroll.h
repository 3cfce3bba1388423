/* Unrolls a loop that is marked [[unroll]], by lowering one trip after another for as long as the condition folds to
 * true. The counter is an SSA value, so it is a constant in each trip, and so is all that follows from it.
 *
 * The loop stays if the condition does not fold or the copies cost too much. As with glslc, it also stays if a trip
 * jumps out of it or holds a loop that stays, because the copies would keep their branches. */
#ifndef SPVGEN_LOWER_UNROLL_H
#define SPVGEN_LOWER_UNROLL_H

#include "spvgen/lower/emitter.h"

/* Returns false, having emitted nothing, if the loop stays. */
bool unroll_loop(Emitter *emitter, const Statement *loop);

#endif
