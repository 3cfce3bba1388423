#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2D color;
layout(binding = 1) uniform texture2DMS samples;
layout(location = 0) out vec4 result;

void main()
{
    result = texelFetch(color, textureSize(color, 1), 0) + texelFetch(samples, ivec2(2), textureSamples(samples));
}
