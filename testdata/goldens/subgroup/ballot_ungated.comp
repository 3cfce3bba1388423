#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupBroadcastFirst(i32);
}

#extension GL_KHR_shader_subgroup_ballot : require

void main()
{
    subgroupBroadcastFirst(i32);
    subgroupBroadcastFirst(i8);
    subgroupBroadcastFirst(u16s);
    subgroupBroadcastFirst(i64);
    subgroupBroadcastFirst(f16s);
    subgroupBroadcast(u8s, 2u);
    subgroupBroadcast(i16, 2u);
    subgroupBroadcast(u64s, 2u);
    subgroupBroadcast(i8, 2u);
}
