/* Suggests a replacement for a name from HLSL or C, or for a GLSL built-in that the target does not have. */
#ifndef SEMA_EXPRESSIONS_ADVICE_H
#define SEMA_EXPRESSIONS_ADVICE_H

#include "base/name.h"

/* NULL if there is none. */
const char *advice_for(const Name *name);

#endif
