#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
layout(binding = 0) buffer Data { uint64_t wide; uint packed; int product; f16vec2 halves; int8_t count; };

void main()
{
    count = int8_t(findMSB(wide));
    product = dotEXT(unpack8(packed), i8vec4(1, -2, 3, -4));
    halves = max(unpackFloat2x16(packed), 0.5hf);
}
