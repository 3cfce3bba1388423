/* What to write in place of a word from C++ or HLSL, or of a GLSL built-in that the target does not have. */
#ifndef LEXER_FOREIGN_WORDS_H
#define LEXER_FOREIGN_WORDS_H

#include "base/name.h"

/* NULL if there is none. */
const char *advice_for(const Name *name);

#endif
