#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupShuffleXor(i32, 2u);
}

#extension GL_KHR_shader_subgroup_shuffle : require

void main()
{
    subgroupShuffleXor(i32, 2u);
    subgroupShuffleXor(i8, 2u);
    subgroupShuffleXor(u16s, 2u);
    subgroupShuffleXor(i64, 2u);
    subgroupShuffleXor(f16s, 2u);
    subgroupShuffle(u8s, 2u);
    subgroupShuffle(i16, 2u);
    subgroupShuffle(u64s, 2u);
    subgroupShuffle(i8, 2u);
}
