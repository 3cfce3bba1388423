#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require

layout(binding = 0) uniform sampler2D color;
layout(binding = 1) uniform sampler2DShadow depth;
layout(binding = 2, r32ui) uniform uimage2D counts;
layout(location = 0) in vec3 p;
layout(location = 0) out vec4 result;

void main()
{
    vec4 texel;
    float lit;
    uvec4 count;
    int code = sparseTextureOffsetClampARB(color, p.xy, ivec2(1, 2), 3.0, texel, 0.5);
    code |= sparseTextureLodARB(depth, p, 1.0, lit);
    code |= sparseImageLoadARB(counts, ivec2(4), count);
    result = sparseTexelsResidentARB(code) ? texel * lit + count : textureClampARB(color, p.xy, 2.0);
}
