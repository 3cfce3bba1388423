/* Images, and the copies between each and the buffer through which the host sees it. */
#include "tests/execute/vulkan/resource.h"

static VkImageSubresourceRange whole_image(const ImageShape *shape)
{
    VkImageAspectFlags aspect =
        shape->format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return (VkImageSubresourceRange){aspect, .levelCount = shape->levels, .layerCount = shape->layers};
}

static uint32_t shrink(uint32_t size, uint32_t level)
{
    return size >> level ? size >> level : 1;
}

static VkExtent3D level_extent(const ImageShape *shape, uint32_t level)
{
    return (VkExtent3D){shrink(shape->extent.width, level), shrink(shape->extent.height, level),
                        shrink(shape->extent.depth, level)};
}

static size_t level_offset(const ImageShape *shape, uint32_t level)
{
    size_t offset = 0;
    for (uint32_t i = 0; i < level; i++) {
        VkExtent3D extent = level_extent(shape, i);
        offset += (size_t)extent.width * extent.height * extent.depth * shape->layers * shape->texel_size;
    }
    return offset;
}

static VkBufferImageCopy level_region(const ImageShape *shape, uint32_t level)
{
    return (VkBufferImageCopy){.bufferOffset = level_offset(shape, level),
                               .imageSubresource = {whole_image(shape).aspectMask, level, 0, shape->layers},
                               .imageExtent = level_extent(shape, level)};
}

static void enter_general_layout(Device *device, const Resource *image)
{
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = image->image,
                                    .subresourceRange = whole_image(&image->shape)};
    vkCmdPipelineBarrier(begin_commands(device), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         0, 0, NULL, 0, NULL, 1, &barrier);
    finish_commands(device);
}

static VkImageType image_type(VkImageViewType view_type)
{
    if (view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return view_type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

Resource *create_image(Device *device, ImageShape shape, VkImageUsageFlags usage)
{
    Resource *resource = create_buffer(device, level_offset(&shape, shape.levels));
    resource->shape = shape;
    bool cube = shape.view_type == VK_IMAGE_VIEW_TYPE_CUBE || shape.view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = image_type(shape.view_type),
                              .format = shape.format,
                              .extent = shape.extent,
                              .mipLevels = shape.levels,
                              .arrayLayers = shape.layers,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    CHECK(vkCreateImage(device->handle, &info, NULL, &resource->image));
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device->handle, resource->image, &requirements);
    resource->image_memory = allocate_memory(device, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(device->handle, resource->image, resource->image_memory, 0));

    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = resource->image,
                                  .viewType = shape.view_type, .format = shape.format,
                                  .subresourceRange = whole_image(&shape)};
    resource->view_info = view;
    CHECK(vkCreateImageView(device->handle, &view, NULL, &resource->image_view));
    enter_general_layout(device, resource);
    return resource;
}

void upload_image(Device *device, const Resource *image)
{
    VkCommandBuffer commands = begin_commands(device);
    for (uint32_t level = 0; level < image->shape.levels; level++) {
        VkBufferImageCopy region = level_region(&image->shape, level);
        vkCmdCopyBufferToImage(commands, image->buffer, image->image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    }
    finish_commands(device);
}

void download_image(Device *device, const Resource *image)
{
    VkCommandBuffer commands = begin_commands(device);
    for (uint32_t level = 0; level < image->shape.levels; level++) {
        VkBufferImageCopy region = level_region(&image->shape, level);
        vkCmdCopyImageToBuffer(commands, image->image, VK_IMAGE_LAYOUT_GENERAL, image->buffer, 1, &region);
    }
    finish_commands(device);
}

void attach_sampler(Device *device, Resource *resource, const VkSamplerCreateInfo *info)
{
    resource->sampler_info = *info;
    CHECK(vkCreateSampler(device->handle, info, NULL, &resource->sampler));
}
