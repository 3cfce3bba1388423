#include "tests/execute/vulkan/resource.h"

#include <stdlib.h>
#include <string.h>

Resource *create_empty_resource(Device *device)
{
    Resource *resource = calloc(1, sizeof *resource);
    resource->next = device->resources;
    return device->resources = resource;
}

static uint32_t find_memory_type(const Device *device, uint32_t allowed, VkMemoryPropertyFlags properties)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && (memory.memoryTypes[i].propertyFlags & properties) == properties)
            return i;
    fail("error: '%s' has no memory with the properties %#x", device->name, properties);
}

VkDeviceMemory allocate_memory(Device *device, VkMemoryRequirements requirements, VkMemoryPropertyFlags properties)
{
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, requirements.size,
                                 find_memory_type(device, requirements.memoryTypeBits, properties)};
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(device->handle, &info, NULL, &memory));
    return memory;
}

static VkBufferUsageFlags buffer_usage(const Device *device)
{
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (device_supports(device, "accelerationStructure"))
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    if (device_supports(device, "rayTracingPipeline"))
        usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
#ifdef HAS_CURRENT_VULKAN
    if (device_supports(device, "descriptorHeap"))
        usage |= VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT;
#endif
    return usage;
}

Resource *create_buffer(Device *device, size_t size)
{
    Resource *resource = create_empty_resource(device);
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = buffer_usage(device)};
    CHECK(vkCreateBuffer(device->handle, &info, NULL, &resource->buffer));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device->handle, resource->buffer, &requirements);
    resource->buffer_memory = allocate_memory(
        device, requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(device->handle, resource->buffer, resource->buffer_memory, 0));
    CHECK(vkMapMemory(device->handle, resource->buffer_memory, 0, VK_WHOLE_SIZE, 0, &resource->bytes));
    memset(resource->bytes, 0, size);
    resource->size = size;
    return resource;
}

Resource *create_texel_buffer(Device *device, size_t size, VkFormat format)
{
    Resource *resource = create_buffer(device, size);
    VkBufferViewCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, .buffer = resource->buffer,
                                   .format = format, .range = VK_WHOLE_SIZE};
    CHECK(vkCreateBufferView(device->handle, &info, NULL, &resource->buffer_view));
    return resource;
}

VkDeviceAddress buffer_address(const Device *device, const Resource *buffer)
{
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer->buffer};
    return vkGetBufferDeviceAddress(device->handle, &info);
}

void release_resources(Device *device)
{
    PFN_vkDestroyAccelerationStructureKHR destroy_structure = EXTENSION(device, vkDestroyAccelerationStructureKHR);
    for (Resource *resource; (resource = device->resources); free(resource)) {
        device->resources = resource->next;
        if (resource->acceleration_structure)
            destroy_structure(device->handle, resource->acceleration_structure, NULL);
        vkDestroySampler(device->handle, resource->sampler, NULL);
        vkDestroyImageView(device->handle, resource->image_view, NULL);
        vkDestroyImage(device->handle, resource->image, NULL);
        vkFreeMemory(device->handle, resource->image_memory, NULL);
        vkDestroyBufferView(device->handle, resource->buffer_view, NULL);
        vkDestroyBuffer(device->handle, resource->buffer, NULL);
        vkFreeMemory(device->handle, resource->buffer_memory, NULL);
    }
}
