#version 450

struct Light {
    vec3 direction;
    vec3 colour;
};

layout(set = 1, binding = 2) uniform Scene {
    layout(row_major) mat3x2 view;
    Light lights[2][3];
} scene;
layout(set = 2, binding = 0) buffer Particles {
    uint count;
    vec2 positions[];
} particles;
layout(push_constant) uniform Push {
    float time;
    layout(offset = 16) vec3 tint;
} push;

layout(binding = 1) uniform sampler2D combined;
layout(binding = 2) uniform sampler plain;
layout(binding = 3) uniform texture2D separate[4];
layout(binding = 4, rgba8) uniform image3D stored;
layout(binding = 5) uniform samplerBuffer texels;
layout(r32f) uniform imageBuffer storedTexels;
layout(binding = 7, input_attachment_index = 3) uniform subpassInput previous;

layout(constant_id = 1) const bool shadows = true;
layout(constant_id = 2) const int bias = -3;
layout(constant_id = 3) const float gamma = 2.5;
layout(constant_id = 4) const uint mask = 0xffffffffu;

layout(location = 3, component = 2) in vec2 coordinate;
layout(location = 0, index = 1) out vec4 colour;

void main()
{
    colour = vec4(scene.lights[1][2].colour * push.tint, gl_FragCoord.x) + texture(combined, coordinate);
}
