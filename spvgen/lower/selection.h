/* The blocks of a two-way selection, for 'if', ?:, && and ||, and the bookkeeping of every structured construct. */
#ifndef SPVGEN_LOWER_SELECTION_H
#define SPVGEN_LOWER_SELECTION_H

#include "spvgen/lower/emitter.h"

/* Between the calls, lower the two arms. */
typedef struct {
    Checkpoint outer;
    Join second, merge;
    uint32_t outer_region;
} Selection;

/* Brackets every selection, loop and switch. leave_control places the merge block. */
Checkpoint enter_control(Emitter *emitter);
void leave_control(Emitter *emitter, Checkpoint outer, Join *merge);
/* A switch with nothing but a default, which is a block to break out of. Returns what end_region needs. */
uint32_t begin_only_case(Emitter *emitter, const Join *merge);
void begin_selection(Emitter *emitter, Selection *selection, Id condition, bool has_second_arm, uint32_t control);
void begin_second_arm(Emitter *emitter, Selection *selection);
void end_selection(Emitter *emitter, Selection *selection);

#endif
