/* Two extensions may each define one stage, as the mesh extensions do, and a shader is of one or the other.
 * '#extension all : warn' opens both, so one has to be chosen before the source is analysed. */
#ifndef SEMA_INTERFACE_RIVAL_EXTENSIONS_H
#define SEMA_INTERFACE_RIVAL_EXTENSIONS_H

#include "base/context.h"

/* For the context's stage: where only 'all' has opened them, requests the chosen extension and disables its rivals. The
 * files are those of one source, which ends at `end`. */
void choose_among_rivals(Context *context, uint32_t first_file, uint32_t end_file, Location end);

#endif
