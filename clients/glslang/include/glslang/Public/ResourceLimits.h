// glslang's default resource limits, and its limit files.
#ifndef GLSLCC_PUBLIC_RESOURCELIMITS_H
#define GLSLCC_PUBLIC_RESOURCELIMITS_H

#include <cstring>
#include <string>

#include "../Include/ResourceLimits.h"
#include "resource_limits_c.h"

inline TBuiltInResource *GetResources()
{
    return reinterpret_cast<TBuiltInResource *>(glslang_resource());
}

inline const TBuiltInResource *GetDefaultResources()
{
    return reinterpret_cast<const TBuiltInResource *>(glslang_default_resource());
}

inline std::string GetDefaultTBuiltInResourceString()
{
    return glslang_default_resource_string();
}

inline void DecodeResourceLimits(TBuiltInResource *resources, char *text)
{
    glslang_resource_t decoded;
    std::memcpy(&decoded, resources, sizeof decoded);
    glslang_decode_resource_limits(&decoded, text);
    std::memcpy(resources, &decoded, sizeof decoded);
}

#endif
