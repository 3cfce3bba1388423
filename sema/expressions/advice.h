/* What to write in place of a name from HLSL, from OpenGL, or from a GLSL that SPIR-V has left behind. */
#ifndef SEMA_EXPRESSIONS_ADVICE_H
#define SEMA_EXPRESSIONS_ADVICE_H

#include "base/name.h"

/* NULL if there is none. */
const char *advice_for(const Name *name);

#endif
