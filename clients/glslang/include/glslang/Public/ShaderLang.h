// glslang's C++ interface, as thin wrappers of the C library. What would reach into glslang's tree is absent.
#ifndef GLSLCC_PUBLIC_SHADERLANG_H
#define GLSLCC_PUBLIC_SHADERLANG_H

#include "../Include/glslcc_program.h"
#include "../Include/glslcc_shader.h"
#include "../MachineIndependent/Versions.h"

// Qt patches its own copy of glslang into this namespace, and Qt Shader Tools says 'using namespace' of it.
#ifdef QT_BUILD_SHADERTOOLS_LIB
namespace QtShaderTools
{
}
#endif

// glslcc has nothing to set up or to tear down.
GLSLCC_OWN inline int ShInitialize()
{
    return 1;
}

GLSLCC_OWN inline int ShFinalize()
{
    return 1;
}

namespace glslang
{

GLSLCC_OWN inline bool InitializeProcess()
{
    return true;
}

GLSLCC_OWN inline void FinalizeProcess()
{
}

struct Version {
    int major, minor, patch;
    const char *flavor;
};

GLSLCC_OWN inline Version GetVersion()
{
    glslang_version_t version;
    glslang_own_get_version(&version);
    return {version.major, version.minor, version.patch, version.flavor};
}

GLSLCC_OWN inline const char *GetEsslVersionString()
{
    return "OpenGL ES GLSL 3.20 glslcc " GLSLCC_VERSION;
}

GLSLCC_OWN inline const char *GetGlslVersionString()
{
    return "4.60 glslcc " GLSLCC_VERSION;
}

// The tool that a module's header names. glslcc has no registered number.
GLSLCC_OWN inline int GetKhronosToolId()
{
    return 0;
}

GLSLCC_OWN inline const char *StageName(EShLanguage stage)
{
    static const char *const names[EShLangCount] = {"vertex",
                                                    "tessellation control",
                                                    "tessellation evaluation",
                                                    "geometry",
                                                    "fragment",
                                                    "compute",
                                                    "ray-generation",
                                                    "intersection",
                                                    "any-hit",
                                                    "closest-hit",
                                                    "miss",
                                                    "callable",
                                                    "task",
                                                    "mesh"};
    return static_cast<unsigned>(stage) < EShLangCount ? names[stage] : "unknown stage";
}

} // namespace glslang

#endif
