/* Lowers a function's body in place of a call. Its parameters are locals, and its result is a slot. A return that is
 * the last thing on its path only fills the slot. For the others, the body is the one case of a switch that they break
 * out of. SPIR-V breaks out of one construct at a time, so a deeper return sets a flag that is tested after each. */
#ifndef SPVGEN_LOWER_INLINE_H
#define SPVGEN_LOWER_INLINE_H

#include "spvgen/lower/emitter.h"

/* An argument is a value, a pointer, or 0 for an 'out' one. Those copied out get their final values. */
Id lower_inlined(Emitter *emitter, const Function *function, Id *arguments);
void return_from_inlined(Emitter *emitter, Id value);
/* Called after a loop or switch that a return broke out of. */
void resume_return(Emitter *emitter);

#endif
