// For a project that has this folder in the place of glslang 11 or older.
#include "../glslang/Public/ResourceLimits.h"
#include "glslcc_old_limits.h"
