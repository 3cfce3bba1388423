// The profiles of GLSL.
#ifndef GLSLCC_MACHINEINDEPENDENT_VERSIONS_H
#define GLSLCC_MACHINEINDEPENDENT_VERSIONS_H

#include "../Include/glslcc_enumerations.h"
#include "../Include/glslcc_symbols.h"

namespace glslang
{

GLSLCC_OWN inline const char *ProfileName(EProfile profile)
{
    return profile == ENoProfile              ? "none"
           : profile == ECoreProfile          ? "core"
           : profile == ECompatibilityProfile ? "compatibility"
           : profile == EEsProfile            ? "es"
                                              : "unknown profile";
}

} // namespace glslang

#endif
