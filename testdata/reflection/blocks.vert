#version 460
#extension GL_EXT_shader_16bit_storage : require

layout(binding = 0) buffer Halves {
    float16_t first;
    f16vec4 rest[];
} halves[2];

layout(location = 0) in mat2 rotation;
out Varyings {
    layout(location = 2) vec2 position;
    layout(location = 5) flat int draw;
} varyings;

void main()
{
    varyings.position = rotation[0] * float(halves[1].first);
    varyings.draw = gl_DrawID;
    gl_Position = vec4(varyings.position, 0, 1);
}
