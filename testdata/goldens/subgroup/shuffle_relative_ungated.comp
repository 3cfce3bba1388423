#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupShuffleDown(i32, 2u);
}

#extension GL_KHR_shader_subgroup_shuffle_relative : require

void main()
{
    subgroupShuffleDown(i32, 2u);
    subgroupShuffleDown(i8, 2u);
    subgroupShuffleDown(u16s, 2u);
    subgroupShuffleDown(i64, 2u);
    subgroupShuffleDown(f16s, 2u);
    subgroupShuffleUp(u8s, 2u);
    subgroupShuffleUp(i16, 2u);
    subgroupShuffleUp(u64s, 2u);
    subgroupShuffleUp(i8, 2u);
}
