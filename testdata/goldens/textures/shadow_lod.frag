#version 450
#extension GL_EXT_texture_shadow_lod : require

layout(binding = 0) uniform sampler2DArrayShadow cascades;
layout(binding = 1) uniform samplerCubeArrayShadow lights;
layout(location = 0) in vec4 p;
layout(location = 0) out vec2 lit;

void main()
{
    lit = vec2(textureLodOffset(cascades, p, 1.0, ivec2(2, 3)), texture(lights, p, 0.5, 4.0));
}
