// For programs that include this for SpvOptions, which it once held. glslang has more here only under ENABLE_OPT.
#include "GlslangToSpv.h"
