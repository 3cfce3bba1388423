// For a project that has this folder in the place of glslang 13 or older. glslcc has nothing to set up or to tear down.
#ifndef GLSLCC_OGLCOMPILERSDLL_INITIALIZEDLL_H
#define GLSLCC_OGLCOMPILERSDLL_INITIALIZEDLL_H

#include "../glslang/Include/glslcc_symbols.h"

namespace glslang
{

GLSLCC_OWN inline bool InitProcess()
{
    return true;
}

GLSLCC_OWN inline bool InitThread()
{
    return true;
}

GLSLCC_OWN inline bool DetachThread()
{
    return true;
}

GLSLCC_OWN inline bool DetachProcess()
{
    return true;
}

} // namespace glslang

#endif
