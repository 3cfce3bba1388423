#include "tests/execute/vulkan/pipeline.h"

#include "tests/execute/vulkan/heap.h"

/* Bindings that differ only in their element make one array. */
static VkDescriptorSetLayout create_set_layout(Device *device, const Job *job, uint32_t set)
{
    VkDescriptorSetLayoutBinding entries[MOST_BINDINGS];
    uint32_t count = 0;
    for (const Binding *binding = job->bindings; binding < job->bindings + job->binding_count; binding++) {
        if (binding->set != set)
            continue;
        uint32_t i = 0;
        while (i < count && entries[i].binding != binding->binding)
            i++;
        if (i == count)
            entries[count++] = (VkDescriptorSetLayoutBinding){binding->binding, binding->type, 0, VK_SHADER_STAGE_ALL};
        if (entries[i].descriptorCount <= binding->element)
            entries[i].descriptorCount = binding->element + 1;
    }
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count,
                                            .pBindings = entries};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(device->handle, &info, NULL, &layout));
    return layout;
}

/* Vulkan reads only the description that suits the descriptor's type. */
static void write_descriptor(Device *device, VkDescriptorSet set, const Binding *binding)
{
    const Resource *resource = binding->resource;
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, .accelerationStructureCount = 1,
        .pAccelerationStructures = &resource->acceleration_structure};
    VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .pNext = resource->acceleration_structure ? &scene : NULL,
        .dstSet = set,
        .dstBinding = binding->binding,
        .dstArrayElement = binding->element,
        .descriptorCount = 1,
        .descriptorType = binding->type,
        .pImageInfo = &(VkDescriptorImageInfo){resource->sampler, resource->image_view, VK_IMAGE_LAYOUT_GENERAL},
        .pBufferInfo = &(VkDescriptorBufferInfo){resource->buffer, 0, VK_WHOLE_SIZE},
        .pTexelBufferView = &resource->buffer_view};
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

static void create_sets(Device *device, const Job *job, Pipeline *pipeline)
{
    VkDescriptorPoolSize sizes[MOST_BINDINGS];
    for (uint32_t i = 0; i < job->binding_count; i++)
        sizes[i] = (VkDescriptorPoolSize){job->bindings[i].type, job->bindings[i].element + 1};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = MOST_SETS,
                                       .poolSizeCount = job->binding_count, .pPoolSizes = sizes};
    CHECK(vkCreateDescriptorPool(device->handle, &pool, NULL, &pipeline->pool));

    for (uint32_t set = 0; set < MOST_SETS; set++)
        pipeline->set_layouts[set] = create_set_layout(device, job, set);
    VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pipeline->pool, MOST_SETS,
                                        pipeline->set_layouts};
    CHECK(vkAllocateDescriptorSets(device->handle, &sets, pipeline->sets));
    for (uint32_t i = 0; i < job->binding_count; i++)
        write_descriptor(device, pipeline->sets[job->bindings[i].set], &job->bindings[i]);
}

static void create_stages(Device *device, const Job *job, Pipeline *pipeline)
{
    pipeline->specialization =
        (VkSpecializationInfo){job->constant_count, job->constants, sizeof job->constant_values, job->constant_values};
    for (uint32_t i = 0; i < job->shader_count; i++) {
        const Shader *shader = &job->shaders[i];
        pipeline->stages[i] = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                                .stage = shader->stage, .pName = "main",
                                                                .pSpecializationInfo = &pipeline->specialization};
        VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = shader->size,
                                           .pCode = shader->words};
        CHECK(vkCreateShaderModule(device->handle, &module, NULL, &pipeline->stages[i].module));
    }
}

void prepare_pipeline(Device *device, const Job *job, Pipeline *pipeline)
{
    *pipeline = (Pipeline){0};
    create_stages(device, job, pipeline);
    create_sets(device, job, pipeline);
    VkPushConstantRange push = {VK_SHADER_STAGE_ALL, 0, PUSH_CONSTANT_SIZE};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = MOST_SETS,
                                         .pSetLayouts = pipeline->set_layouts, .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &push};
    CHECK(vkCreatePipelineLayout(device->handle, &layout, NULL, &pipeline->layout));
}

VkCommandBuffer begin_pipeline(Device *device, const Job *job, const Pipeline *pipeline, VkPipelineBindPoint point)
{
    VkCommandBuffer commands = begin_commands(device);
    vkCmdBindPipeline(commands, point, pipeline->handle);
#ifdef HAS_CURRENT_VULKAN
    if (job->resource_heap && point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        bind_heaps(device, job, commands);
        return commands;
    }
#endif
    vkCmdBindDescriptorSets(commands, point, pipeline->layout, 0, MOST_SETS, pipeline->sets, 0, NULL);
    vkCmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_ALL, 0, PUSH_CONSTANT_SIZE, job->push_constants);
    return commands;
}

void finish_pipeline(Device *device, Pipeline *pipeline)
{
    finish_commands(device);
    vkDestroyPipeline(device->handle, pipeline->handle, NULL);
    vkDestroyPipelineLayout(device->handle, pipeline->layout, NULL);
    vkDestroyDescriptorPool(device->handle, pipeline->pool, NULL);
    for (uint32_t i = 0; i < MOST_SETS; i++)
        vkDestroyDescriptorSetLayout(device->handle, pipeline->set_layouts[i], NULL);
    for (uint32_t i = 0; i < MOST_SHADERS; i++)
        vkDestroyShaderModule(device->handle, pipeline->stages[i].module, NULL);
}
