#version 460
// flags: --target-env=vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_nontemporal_keyword : require
#pragma use_vulkan_memory_model

layout(binding = 0) buffer Data {
    devicecoherent int device;
    subgroupcoherent int subgroup;
    nonprivate int ordered;
    nontemporal int streamed;
    volatile int flag;
};
layout(binding = 1, r32i) uniform workgroupcoherent nontemporal iimage2D image;
shared int total;

void main()
{
    device = subgroup + ordered + streamed + total;
    imageStore(image, ivec2(0), imageLoad(image, ivec2(1)));
    atomicStore(flag, 1, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsImage, gl_SemanticsAcquireRelease);
    memoryBarrierBuffer();
}
