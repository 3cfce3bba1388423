#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uvec4 place; };

void main()
{
    subgroupBarrier();
    subgroupMemoryBarrier();
    subgroupMemoryBarrierBuffer();
    subgroupMemoryBarrierShared();
    subgroupMemoryBarrierImage();
    if (subgroupElect())
        place = uvec4(gl_NumSubgroups, gl_SubgroupID, gl_SubgroupSize, gl_SubgroupInvocationID);
}
