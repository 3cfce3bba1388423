#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "data.glsl"

void without_the_family()
{
    subgroupPartitionedMaxNV(i32, mask);
}

#extension GL_NV_shader_subgroup_partitioned : require

void main()
{
    subgroupPartitionedMaxNV(i32, mask);
    subgroupPartitionedMaxNV(i8, mask);
    subgroupPartitionedMinNV(u16s, mask);
    subgroupPartitionedMulNV(i64, mask);
    subgroupPartitionedAddNV(f16s, mask);
    subgroupPartitionedXorNV(u8s, mask);
    subgroupPartitionedOrNV(i16, mask);
    subgroupPartitionedAndNV(u64s, mask);
    subgroupPartitionedInclusiveMaxNV(i8, mask);
    subgroupPartitionedInclusiveMinNV(u16s, mask);
    subgroupPartitionedInclusiveMulNV(i64, mask);
    subgroupPartitionedInclusiveAddNV(f16s, mask);
    subgroupPartitionedInclusiveXorNV(u8s, mask);
    subgroupPartitionedInclusiveOrNV(i16, mask);
    subgroupPartitionedInclusiveAndNV(u64s, mask);
    subgroupPartitionedExclusiveMaxNV(i8, mask);
    subgroupPartitionedExclusiveMinNV(u16s, mask);
    subgroupPartitionedExclusiveMulNV(i64, mask);
    subgroupPartitionedExclusiveAddNV(f16s, mask);
    subgroupPartitionedExclusiveXorNV(u8s, mask);
    subgroupPartitionedExclusiveOrNV(i16, mask);
    subgroupPartitionedExclusiveAndNV(u64s, mask);
    subgroupPartitionNV(i8);
}
