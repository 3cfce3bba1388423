/* Lowers a loop's body once for each trip. The builder folds the counter, so each copy sees it as a constant. */
#ifndef SPVGEN_LOWER_UNROLL_H
#define SPVGEN_LOWER_UNROLL_H

#include "spvgen/lower/emitter.h"

/* Returns false if the loop, or what is left of it, must still be lowered as one. */
bool unroll_loop(Emitter *emitter, const Statement *loop);

#endif
