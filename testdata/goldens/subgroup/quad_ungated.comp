#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupQuadSwapDiagonal(i32);
}

#extension GL_KHR_shader_subgroup_quad : require

void main()
{
    subgroupQuadSwapDiagonal(i32);
    subgroupQuadSwapDiagonal(i8);
    subgroupQuadSwapDiagonal(u16s);
    subgroupQuadSwapDiagonal(i64);
    subgroupQuadSwapDiagonal(f16s);
    subgroupQuadSwapVertical(u8s);
    subgroupQuadSwapVertical(i16);
    subgroupQuadSwapVertical(u64s);
    subgroupQuadSwapVertical(i8);
    subgroupQuadSwapHorizontal(u16s);
    subgroupQuadSwapHorizontal(i64);
    subgroupQuadSwapHorizontal(f16s);
    subgroupQuadSwapHorizontal(u8s);
    subgroupQuadBroadcast(i16, 2u);
    subgroupQuadBroadcast(u64s, 2u);
    subgroupQuadBroadcast(i8, 2u);
    subgroupQuadBroadcast(u16s, 2u);
}
