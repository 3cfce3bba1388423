#version 450
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "data.glsl"

#define STEP_1(x) x = subgroupClusteredMax(subgroupClusteredMin(subgroupClusteredMul(subgroupClusteredAdd(x, \
    4u), 4u), 4u), 4u);
#define STEP_2(x) x = subgroupClusteredXor(subgroupClusteredOr(subgroupClusteredAnd(x, 4u), 4u), 4u);

void main()
{
    NUMBERS(STEP_1)
    BITS(STEP_2)
}
