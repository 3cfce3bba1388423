/* Compute pipelines. */
#include "tests/execute/vulkan/pipeline.h"

void dispatch(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z)
{
    Pipeline pipeline;
    prepare_pipeline(device, job, &pipeline);
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = pipeline.stages[0],
                                        .layout = pipeline.layout};
#ifdef HAS_CURRENT_VULKAN
    VkPipelineCreateFlags2CreateInfo flags = {VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO,
                                              .flags = VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
    if (job->resource_heap) {
        info.pNext = &flags;
        info.layout = VK_NULL_HANDLE;
    }
#endif
    CHECK(vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    vkCmdDispatch(begin_pipeline(device, job, &pipeline, VK_PIPELINE_BIND_POINT_COMPUTE), x, y, z);
    finish_pipeline(device, &pipeline);
}
