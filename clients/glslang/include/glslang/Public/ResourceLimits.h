// glslang's default resource limits, and its limit files.
#ifndef GLSLCC_PUBLIC_RESOURCELIMITS_H
#define GLSLCC_PUBLIC_RESOURCELIMITS_H

#include <cstring>
#include <string>

#include "../Include/ResourceLimits.h"
#include "../Include/glslcc_additions.h"
#include "../Include/glslcc_symbols.h"

GLSLCC_OWN inline TBuiltInResource *GetResources()
{
    return reinterpret_cast<TBuiltInResource *>(glslang_own_resource());
}

GLSLCC_OWN inline const TBuiltInResource *GetDefaultResources()
{
    return reinterpret_cast<const TBuiltInResource *>(glslang_own_default_resource());
}

GLSLCC_OWN inline std::string GetDefaultTBuiltInResourceString()
{
    return glslang_own_default_resource_string();
}

GLSLCC_OWN inline void DecodeResourceLimits(TBuiltInResource *resources, char *text)
{
    glslang_resource_t decoded;
    std::memcpy(&decoded, resources, sizeof decoded);
    glslang_own_decode_resource_limits(&decoded, text);
    std::memcpy(resources, &decoded, sizeof decoded);
}

// A project with both Public/ and StandAlone/ on its path may get this header where it means the older one of this
// name.
#ifdef __has_include
#if __has_include(<glslcc_old_limits.h>)
#include <glslcc_old_limits.h>
#endif
#endif

#endif
