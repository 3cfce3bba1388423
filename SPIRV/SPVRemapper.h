/* For a project that has this folder in the place of glslang's. */
#include "../glslang/SPIRV/SPVRemapper.h"
