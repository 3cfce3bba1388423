/* Buffers, images, samplers and acceleration structures. The device owns them all, until `release_resources`. */
#ifndef TESTS_EXECUTE_VULKAN_RESOURCE_H
#define TESTS_EXECUTE_VULKAN_RESOURCE_H

#include "tests/execute/vulkan/device.h"

typedef struct {
    VkFormat format;
    uint32_t texel_size;
    VkImageViewType view_type;
    VkExtent3D extent;
    uint32_t layers, levels;
} ImageShape;

/* A resource has only the handles that its kind needs. */
typedef struct Resource {
    struct Resource *next;

    /* The host's view of a buffer. For an image it is a copy: level after level, each with all its layers. */
    void *bytes;
    size_t size;
    VkBuffer buffer;
    VkDeviceMemory buffer_memory;
    VkBufferView buffer_view;

    ImageShape shape;
    VkImage image;
    VkDeviceMemory image_memory;
    VkImageView image_view;
    VkSampler sampler;
    VkImageViewCreateInfo view_info; /* a descriptor in a heap is made from these, not from the handles */
    VkSamplerCreateInfo sampler_info;

    VkAccelerationStructureKHR acceleration_structure;
} Resource;

/* The buffer is zeroed, stays mapped and serves for any kind of descriptor. */
Resource *create_buffer(Device *device, size_t size);
Resource *create_texel_buffer(Device *device, size_t size, VkFormat format);
VkDeviceAddress buffer_address(const Device *device, const Resource *buffer);

/* Images stay in the general layout. Fill `bytes` and upload them before the first use. */
Resource *create_image(Device *device, ImageShape shape, VkImageUsageFlags usage);
void upload_image(Device *device, const Resource *image);
void download_image(Device *device, const Resource *image);
void attach_sampler(Device *device, Resource *resource, const VkSamplerCreateInfo *info);

/* Builds one structure from a buffer of triangles, three floats to a vertex, and returns a top-level structure that
 * holds it once for each instance. The instances' references are filled in here. */
Resource *create_scene(Device *device, const Resource *triangles, const VkAccelerationStructureInstanceKHR *instances,
                       uint32_t instance_count);

Resource *create_empty_resource(Device *device);
VkDeviceMemory allocate_memory(Device *device, VkMemoryRequirements requirements, VkMemoryPropertyFlags properties);
void release_resources(Device *device);

#endif
