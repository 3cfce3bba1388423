#version 450
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "data.glsl"

#define STEP_1(x) x = subgroupPartitionedMaxNV(subgroupPartitionedMinNV(subgroupPartitionedMulNV( \
    subgroupPartitionedAddNV(x, ballot), ballot), ballot), ballot);
#define STEP_2(x) x = subgroupPartitionedXorNV(subgroupPartitionedOrNV(subgroupPartitionedAndNV(x, ballot), \
    ballot), ballot);
#define STEP_3(x) x = subgroupPartitionedInclusiveMaxNV(subgroupPartitionedInclusiveMinNV( \
    subgroupPartitionedInclusiveMulNV(subgroupPartitionedInclusiveAddNV(x, ballot), ballot), ballot), ballot);
#define STEP_4(x) x = subgroupPartitionedInclusiveXorNV(subgroupPartitionedInclusiveOrNV( \
    subgroupPartitionedInclusiveAndNV(x, ballot), ballot), ballot);
#define STEP_5(x) x = subgroupPartitionedExclusiveMaxNV(subgroupPartitionedExclusiveMinNV( \
    subgroupPartitionedExclusiveMulNV(subgroupPartitionedExclusiveAddNV(x, ballot), ballot), ballot), ballot);
#define STEP_6(x) x = subgroupPartitionedExclusiveXorNV(subgroupPartitionedExclusiveOrNV( \
    subgroupPartitionedExclusiveAndNV(x, ballot), ballot), ballot);
#define STEP_7(x) ballot ^= subgroupPartitionNV(x);

void main()
{
    uvec4 ballot = mask;
    NUMBERS(STEP_1)
    BITS(STEP_2)
    NUMBERS(STEP_3)
    BITS(STEP_4)
    NUMBERS(STEP_5)
    BITS(STEP_6)
    VALUES(STEP_7)
    mask = ballot;
}
