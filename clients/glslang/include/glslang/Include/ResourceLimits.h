// The resource limits under their C++ names. The layout is that of glslang_resource_t.
#ifndef GLSLCC_INCLUDE_RESOURCELIMITS_H
#define GLSLCC_INCLUDE_RESOURCELIMITS_H

#include "glslcc_limits.h"

#define GLSLCC_CPP_ABILITY(cpp_field, c_field) bool cpp_field;
#define GLSLCC_CPP_LIMIT(name, cpp_field, c_field, value) int cpp_field;

struct TLimits {
    GLSLCC_ABILITY_ROWS(GLSLCC_CPP_ABILITY)
};

struct TBuiltInResource {
    GLSLCC_LIMIT_ROWS(GLSLCC_CPP_LIMIT)
    TLimits limits;
};

#endif
