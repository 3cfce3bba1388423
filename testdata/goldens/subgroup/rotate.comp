#version 450
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "data.glsl"

#define STEP_1(x) x = subgroupClusteredRotate(subgroupRotate(x, 1u), 2u, 4u);

void main()
{
    VALUES(STEP_1)
}
