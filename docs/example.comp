// Sums a buffer of bytes, with one atomic addition for each subgroup.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_8bit_storage : require

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint8_t bytes[]; };
layout(binding = 1) buffer Output { uint total; };

void main()
{
    uint index = gl_GlobalInvocationID.x;
    uint16_t sum = subgroupAdd(index < bytes.length() ? uint16_t(bytes[index]) : 0us);
    if (subgroupElect())
        atomicAdd(total, sum);
}
