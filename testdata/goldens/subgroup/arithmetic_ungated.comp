#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupMax(i32);
}

#extension GL_KHR_shader_subgroup_arithmetic : require

void main()
{
    subgroupMax(i32);
    subgroupMax(i8);
    subgroupMin(u16s);
    subgroupMul(i64);
    subgroupAdd(f16s);
    subgroupXor(u8s);
    subgroupOr(i16);
    subgroupAnd(u64s);
    subgroupInclusiveMax(i8);
    subgroupInclusiveMin(u16s);
    subgroupInclusiveMul(i64);
    subgroupInclusiveAdd(f16s);
    subgroupInclusiveXor(u8s);
    subgroupInclusiveOr(i16);
    subgroupInclusiveAnd(u64s);
    subgroupExclusiveMax(i8);
    subgroupExclusiveMin(u16s);
    subgroupExclusiveMul(i64);
    subgroupExclusiveAdd(f16s);
    subgroupExclusiveXor(u8s);
    subgroupExclusiveOr(i16);
    subgroupExclusiveAnd(u64s);
}
