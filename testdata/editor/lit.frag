#version 450
#extension GL_EXT_control_flow_attributes : require
#include "lib/light.glsl"

layout(set = 0, binding = 0) uniform Scene {
    float exposure; // In stops.
    vec3 ambient;
    Light sun;
} scene;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 colour;

#define HALF(x) ((x) * .5f) /* of anything */
#ifdef DEBUG
const uint skipped = 0xffu;
#endif

void main()
{
    [[flatten]] if (!gl_FrontFacing)
        discard;
    float level = shade(scene.sun, normalize(normal));
    colour = vec4(levle * smoothstep(0.0, 1e2, HALF(normal.z)));
}
