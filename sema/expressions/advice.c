#include "sema/expressions/advice.h"

static const struct {
    char written[24], advice[56];
} replacements[] = {
    {"gl_FragColor", "declare 'layout(location = 0) out vec4 colour'"},
    {"gl_FragData", "declare an 'out' variable for each attachment"},
    {"gl_VertexID", "Vulkan has 'gl_VertexIndex'"},
    {"gl_InstanceID", "Vulkan has 'gl_InstanceIndex'"},
    {"gl_ClipVertex", "write to 'gl_ClipDistance'"},
    {"ftransform", "multiply by a uniform matrix of your own"},
    {"texture1D", "use 'texture'"},
    {"texture2D", "use 'texture'"},
    {"texture3D", "use 'texture'"},
    {"textureCube", "use 'texture'"},
    {"shadow2D", "use 'texture'"},
    {"texture2DLod", "use 'textureLod'"},
    {"textureCubeLod", "use 'textureLod'"},
    {"texture2DProj", "use 'textureProj'"},
    {"lerp", "GLSL calls it 'mix'"},
    {"frac", "GLSL calls it 'fract'"},
    {"rsqrt", "GLSL calls it 'inversesqrt'"},
    {"fmod", "GLSL has 'mod', which rounds down"},
    {"fabs", "GLSL calls it 'abs'"},
    {"atan2", "GLSL calls it 'atan'"},
    {"ddx", "GLSL calls it 'dFdx'"},
    {"ddy", "GLSL calls it 'dFdy'"},
    {"saturate", "use 'clamp(x, 0.0, 1.0)'"},
    {"mul", "use the operator '*'"},
    {"float2", "GLSL calls it 'vec2'"},
    {"float3", "GLSL calls it 'vec3'"},
    {"float4", "GLSL calls it 'vec4'"},
    {"float3x3", "GLSL calls it 'mat3'"},
    {"float4x4", "GLSL calls it 'mat4'"},
};

const char *advice_for(const Name *name)
{
    for (size_t i = 0; i < COUNT_OF(replacements); i++)
        if (strcmp(name->text, replacements[i].written) == 0)
            return replacements[i].advice;
    return NULL;
}
