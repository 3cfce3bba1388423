#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "data.glsl"

#define STEP_1(x) x = subgroupMax(subgroupMin(subgroupMul(subgroupAdd(x))));
#define STEP_2(x) x = subgroupXor(subgroupOr(subgroupAnd(x)));
#define STEP_3(x) x = subgroupInclusiveMax(subgroupInclusiveMin(subgroupInclusiveMul( \
    subgroupInclusiveAdd(x))));
#define STEP_4(x) x = subgroupInclusiveXor(subgroupInclusiveOr(subgroupInclusiveAnd(x)));
#define STEP_5(x) x = subgroupExclusiveMax(subgroupExclusiveMin(subgroupExclusiveMul( \
    subgroupExclusiveAdd(x))));
#define STEP_6(x) x = subgroupExclusiveXor(subgroupExclusiveOr(subgroupExclusiveAnd(x)));

void main()
{
    NUMBERS(STEP_1)
    BITS(STEP_2)
    NUMBERS(STEP_3)
    BITS(STEP_4)
    NUMBERS(STEP_5)
    BITS(STEP_6)
}
