/* Ray tracing pipelines, with at most one shader of each stage and so one record in each binding table. */
#include "tests/execute/vulkan/pipeline.h"

enum { GENERATION, MISS, HIT, CALLABLE, TABLE_COUNT };

typedef struct {
    VkRayTracingShaderGroupCreateInfoKHR items[TABLE_COUNT];
    uint32_t count;
    /* Each table's group, or VK_SHADER_UNUSED_KHR. */
    uint32_t of_table[TABLE_COUNT];
} Groups;

static uint32_t find_shader(const Job *job, VkShaderStageFlagBits stage)
{
    for (uint32_t i = 0; i < job->shader_count; i++)
        if (job->shaders[i].stage == stage)
            return i;
    return VK_SHADER_UNUSED_KHR;
}

static Groups form_groups(const Job *job)
{
    static const VkShaderStageFlagBits general_stages[TABLE_COUNT] = {[GENERATION] = VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                                                                      [MISS] = VK_SHADER_STAGE_MISS_BIT_KHR,
                                                                      [CALLABLE] = VK_SHADER_STAGE_CALLABLE_BIT_KHR};
    const uint32_t unused = VK_SHADER_UNUSED_KHR;
    Groups groups = {0};
    for (uint32_t table = 0; table < TABLE_COUNT; table++) {
        VkRayTracingShaderGroupCreateInfoKHR group = {VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
                                                      NULL,
                                                      VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
                                                      find_shader(job, general_stages[table]),
                                                      unused,
                                                      unused,
                                                      unused};
        if (table == HIT) {
            group.type = VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
            group.closestHitShader = find_shader(job, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR);
            group.anyHitShader = find_shader(job, VK_SHADER_STAGE_ANY_HIT_BIT_KHR);
        }
        groups.of_table[table] = table == HIT || group.generalShader != unused ? groups.count : unused;
        if (groups.of_table[table] != unused)
            groups.items[groups.count++] = group;
    }
    return groups;
}

static VkStridedDeviceAddressRegionKHR create_table(Device *device, VkPipeline pipeline, uint32_t group)
{
    /* Vulkan fixes the size of a handle, and allows no base alignment above 64. */
    enum { HANDLE_SIZE = 32, ALIGNMENT = 64 };
    if (group == VK_SHADER_UNUSED_KHR)
        return (VkStridedDeviceAddressRegionKHR){0};
    Resource *table = create_buffer(device, HANDLE_SIZE + ALIGNMENT);
    VkDeviceAddress address = buffer_address(device, table), padding = -address % ALIGNMENT;
    PFN_vkGetRayTracingShaderGroupHandlesKHR get_handles = EXTENSION(device, vkGetRayTracingShaderGroupHandlesKHR);
    CHECK(get_handles(device->handle, pipeline, group, 1, HANDLE_SIZE, (char *)table->bytes + padding));
    return (VkStridedDeviceAddressRegionKHR){address + padding, HANDLE_SIZE, HANDLE_SIZE};
}

void trace_rays(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z)
{
    Pipeline pipeline;
    prepare_pipeline(device, job, &pipeline);
    Groups groups = form_groups(job);
    VkRayTracingPipelineCreateInfoKHR info = {VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                              .stageCount = job->shader_count,
                                              .pStages = pipeline.stages,
                                              .groupCount = groups.count,
                                              .pGroups = groups.items,
                                              .maxPipelineRayRecursionDepth = 1,
                                              .layout = pipeline.layout};
    PFN_vkCreateRayTracingPipelinesKHR create = EXTENSION(device, vkCreateRayTracingPipelinesKHR);
    CHECK(create(device->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));

    VkStridedDeviceAddressRegionKHR tables[TABLE_COUNT];
    for (uint32_t i = 0; i < TABLE_COUNT; i++)
        tables[i] = create_table(device, pipeline.handle, groups.of_table[i]);
    VkCommandBuffer commands = begin_pipeline(device, job, &pipeline, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    PFN_vkCmdTraceRaysKHR trace = EXTENSION(device, vkCmdTraceRaysKHR);
    trace(commands, &tables[GENERATION], &tables[MISS], &tables[HIT], &tables[CALLABLE], x, y, z);
    finish_pipeline(device, &pipeline);
}
