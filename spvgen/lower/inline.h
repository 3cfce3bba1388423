/* Lowers a function's body in place of a call. Its parameters are locals, so constant arguments fold as it goes.
 *
 * A return that is the last thing on its path only sets the result. If there are others, the body becomes the one case
 * of a switch, which they break out of. SPIR-V breaks out of one construct at a time, so a return from deeper inside
 * sets a flag that is tested after each:
 *
 *     for (...) if (c) return 1;        switch (0) { default:
 *     return 2;                             for (...) if (c) { result = 1; has_returned = true; break; }
 *                                           if (has_returned) break;
 *                                           result = 2;
 *                                       }
 */
#ifndef SPVGEN_LOWER_INLINE_H
#define SPVGEN_LOWER_INLINE_H

#include "spvgen/lower/emitter.h"

/* Returns false, having emitted nothing, if the call is not inlined. Each argument is a value, a pointer, or 0 for an
 * 'out' parameter. On success, the entry of each 'out' or 'inout' parameter is replaced by its final value. */
bool inline_call(Emitter *emitter, const Function *function, Id *arguments, Id *result);
void return_from_inlined(Emitter *emitter, Id value);
/* Called after a loop or switch that a return broke out of. */
void resume_return(Emitter *emitter);

#endif
