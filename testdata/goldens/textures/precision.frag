#version 310 es
// The texel has its sampler's precision. The coordinates, the reference value and the size do not.

layout(binding = 0) uniform lowp sampler2DShadow depth;
layout(location = 0) in highp vec4 p;
layout(location = 0) out highp vec3 result;

void main()
{
    result = vec3(textureProj(depth, p), textureSize(depth, 0));
}
