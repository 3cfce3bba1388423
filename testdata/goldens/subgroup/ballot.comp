#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "data.glsl"

#define STEP_1(x) x = subgroupBroadcastFirst(subgroupBroadcast(x, 3u));

void main()
{
    VALUES(STEP_1)
    uvec4 ballot = subgroupBallot(flag) ^ gl_SubgroupEqMask ^ gl_SubgroupGeMask ^ gl_SubgroupGtMask ^ gl_SubgroupLeMask;
    flag = subgroupInverseBallot(ballot) != subgroupBallotBitExtract(gl_SubgroupLtMask, u32);
    mask = uvec4(subgroupBallotBitCount(ballot), subgroupBallotInclusiveBitCount(ballot),
                 subgroupBallotExclusiveBitCount(ballot), subgroupBallotFindLSB(ballot) + subgroupBallotFindMSB(ballot));
}
