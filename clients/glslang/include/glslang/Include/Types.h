// The names that TObjectReflection::getType() answers with. They describe declarations: there is no tree to walk.
#ifndef GLSLCC_INCLUDE_TYPES_H
#define GLSLCC_INCLUDE_TYPES_H

#include "../Public/ShaderLang.h"

namespace glslang
{
using namespace glslcc::types;
}

#endif
