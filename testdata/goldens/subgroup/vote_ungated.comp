#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupAllEqual(i32);
}

#extension GL_KHR_shader_subgroup_vote : require

void main()
{
    subgroupAllEqual(i32);
    subgroupAllEqual(i8);
    subgroupAllEqual(u16s);
    subgroupAllEqual(i64);
    subgroupAllEqual(f16s);
}
