#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupClusteredRotate(i32, 1u, 4u);
}

#extension GL_KHR_shader_subgroup_rotate : require

void main()
{
    subgroupClusteredRotate(i32, 1u, 4u);
    subgroupClusteredRotate(i8, 1u, 4u);
    subgroupClusteredRotate(u16s, 1u, 4u);
    subgroupClusteredRotate(i64, 1u, 4u);
    subgroupClusteredRotate(f16s, 1u, 4u);
    subgroupRotate(u8s, 2u);
    subgroupRotate(i16, 2u);
    subgroupRotate(u64s, 2u);
    subgroupRotate(i8, 2u);
}
