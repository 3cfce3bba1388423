// flags: --target-env=opengl
#version 450

layout(location = 2) uniform vec4 tint = vec4(0.5);
layout(binding = 0, offset = 4) uniform atomic_uint counters[2];
layout(location = 0) out vec4 colour;

void main()
{
    colour = tint * atomicCounterDecrement(counters[1]);
}
