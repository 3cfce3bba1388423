#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require

layout(binding = 0) buffer Data {
    int64_t wide;
    double precise_sum;
    float16_t small;
};
layout(binding = 1, r64ui) uniform u64image2D depths;
layout(binding = 2, r32f) uniform image2D weights;

void main()
{
    atomicMin(wide, -1l);
    atomicAdd(precise_sum, 2.0lf);
    atomicAdd(small, 3.0hf);
    imageAtomicMax(depths, ivec2(0), 4ul);
    imageAtomicMax(weights, ivec2(0), 5.0);
}
