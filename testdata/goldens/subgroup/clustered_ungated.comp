#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupClusteredMax(i32, 2u);
}

#extension GL_KHR_shader_subgroup_clustered : require

void main()
{
    subgroupClusteredMax(i32, 2u);
    subgroupClusteredMax(i8, 2u);
    subgroupClusteredMin(u16s, 2u);
    subgroupClusteredMul(i64, 2u);
    subgroupClusteredAdd(f16s, 2u);
    subgroupClusteredXor(u8s, 2u);
    subgroupClusteredOr(i16, 2u);
    subgroupClusteredAnd(u64s, 2u);
}
