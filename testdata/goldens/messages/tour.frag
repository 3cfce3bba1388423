#version 450
#include "lighting.glsl"
layout(location = 0) in vec3 normal;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D albedo;

void main()
{
    float facing = dot(normal, uv);
    colour = texture(albdeo, uv);
    colour.r = 0.5
    colour.a = 1.0;
    colour = vec3(facing);
    colour = subgroupAdd(colour);
}
