/* Graphics pipelines: one sample, no culling and no blending. With a depth target, the nearer fragment wins. */
#include "tests/execute/vulkan/pipeline.h"

typedef struct {
    VkVertexInputBindingDescription buffers[MOST_LOCATIONS];
    VkVertexInputAttributeDescription attributes[MOST_LOCATIONS];
} VertexInput;

static uint32_t count_targets(const Job *job)
{
    uint32_t count = 0;
    while (count < MOST_LOCATIONS && job->targets[count])
        count++;
    return count;
}

static VkRect2D render_area(const Job *job)
{
    const Resource *target = job->targets[0] ? job->targets[0] : job->depth_target;
    if (!target)
        fail("error: a draw needs a target");
    return (VkRect2D){.extent = {target->shape.extent.width, target->shape.extent.height}};
}

static VkPipelineVertexInputStateCreateInfo describe_vertex_input(const Job *job, VertexInput *input)
{
    uint32_t count = 0;
    for (uint32_t location = 0; location < MOST_LOCATIONS; location++) {
        const Attribute *attribute = &job->attributes[location];
        if (!attribute->buffer)
            continue;
        input->buffers[count] = (VkVertexInputBindingDescription){location, attribute->stride};
        input->attributes[count++] = (VkVertexInputAttributeDescription){location, location, attribute->format};
    }
    return (VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                  NULL,
                                                  0,
                                                  count,
                                                  input->buffers,
                                                  count,
                                                  input->attributes};
}

static void create_graphics_pipeline(Device *device, const Job *job, Pipeline *pipeline)
{
    uint32_t target_count = count_targets(job);
    VkFormat formats[MOST_LOCATIONS];
    VkPipelineColorBlendAttachmentState writes[MOST_LOCATIONS];
    for (uint32_t i = 0; i < target_count; i++) {
        formats[i] = job->targets[i]->shape.format;
        writes[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    VertexInput storage;
    VkRect2D area = render_area(job);
    VkViewport viewport = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};

    VkPipelineRenderingCreateInfo rendering = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = target_count,
        .pColorAttachmentFormats = formats,
        .depthAttachmentFormat = job->depth_target ? job->depth_target->shape.format : VK_FORMAT_UNDEFINED};
    VkPipelineVertexInputStateCreateInfo input = describe_vertex_input(job, &storage);
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = job->topology};
    VkPipelineTessellationStateCreateInfo tessellation = {VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                                          .patchControlPoints = job->patch_size};
    VkPipelineViewportStateCreateInfo view = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &area};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = true, .depthWriteEnable = true,
                                                   .depthCompareOp = VK_COMPARE_OP_LESS};
    VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = target_count, .pAttachments = writes};

    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         &rendering,
                                         0,
                                         job->shader_count,
                                         pipeline->stages,
                                         &input,
                                         &assembly,
                                         &tessellation,
                                         &view,
                                         &raster,
                                         &samples,
                                         &depth,
                                         &blend,
                                         .layout = pipeline->layout};
    CHECK(vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle));
}

static VkRenderingAttachmentInfo describe_attachment(const Resource *target)
{
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = target ? target->image_view : VK_NULL_HANDLE,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

static VkCommandBuffer begin_drawing(Device *device, const Job *job, Pipeline *pipeline)
{
    prepare_pipeline(device, job, pipeline);
    create_graphics_pipeline(device, job, pipeline);
    VkCommandBuffer commands = begin_pipeline(device, job, pipeline, VK_PIPELINE_BIND_POINT_GRAPHICS);

    VkRenderingAttachmentInfo colors[MOST_LOCATIONS], depth = describe_attachment(job->depth_target);
    for (uint32_t i = 0; i < MOST_LOCATIONS; i++)
        colors[i] = describe_attachment(job->targets[i]);
    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = render_area(job),
                            .layerCount = job->targets[0] ? job->targets[0]->shape.layers : 1,
                            .colorAttachmentCount = count_targets(job),
                            .pColorAttachments = colors,
                            .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &info);
    return commands;
}

void draw(Device *device, const Job *job, uint32_t vertex_count, uint32_t instance_count)
{
    Pipeline pipeline;
    VkCommandBuffer commands = begin_drawing(device, job, &pipeline);
    for (uint32_t i = 0; i < MOST_LOCATIONS; i++)
        if (job->attributes[i].buffer)
            vkCmdBindVertexBuffers(commands, i, 1, &job->attributes[i].buffer->buffer, &(VkDeviceSize){0});
    vkCmdDraw(commands, vertex_count, instance_count, 0, 0);
    vkCmdEndRendering(commands);
    finish_pipeline(device, &pipeline);
}

void draw_mesh(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z)
{
    Pipeline pipeline;
    VkCommandBuffer commands = begin_drawing(device, job, &pipeline);
    EXTENSION(device, vkCmdDrawMeshTasksEXT)(commands, x, y, z);
    vkCmdEndRendering(commands);
    finish_pipeline(device, &pipeline);
}
