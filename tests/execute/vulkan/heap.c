#include "tests/execute/vulkan/heap.h"

#include <string.h>

#ifdef HAS_CURRENT_VULKAN

static VkPhysicalDeviceDescriptorHeapPropertiesEXT heap_properties(const Device *device)
{
    VkPhysicalDeviceDescriptorHeapPropertiesEXT heap = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &heap};
    vkGetPhysicalDeviceProperties2(device->physical, &all);
    return heap;
}

/* The part after HEAP_SIZE is reserved for the driver. */
Resource *create_heap(Device *device)
{
    VkPhysicalDeviceDescriptorHeapPropertiesEXT properties = heap_properties(device);
    VkDeviceSize resources = properties.minResourceHeapReservedRange, samplers = properties.minSamplerHeapReservedRange;
    return create_buffer(device, HEAP_SIZE + (resources > samplers ? resources : samplers));
}

static size_t place(size_t offset, size_t size)
{
    offset = (offset + size - 1) / size * size;
    if (offset + size > HEAP_SIZE)
        fail("error: a heap has only %d bytes", HEAP_SIZE);
    return offset;
}

size_t append_word(const Resource *heap, size_t offset, uint32_t word)
{
    offset = place(offset, sizeof word);
    memcpy((char *)heap->bytes + offset, &word, sizeof word);
    return offset + sizeof word;
}

size_t append_descriptor(Device *device, const Resource *heap, size_t offset, const Binding *binding)
{
    const Resource *resource = binding->resource;
    VkPhysicalDeviceDescriptorHeapPropertiesEXT properties = heap_properties(device);
    size_t size = resource->image     ? properties.imageDescriptorSize
                  : resource->sampler ? properties.samplerDescriptorSize
                                      : properties.bufferDescriptorSize;
    offset = place(offset, size);
    VkHostAddressRangeEXT target = {(char *)heap->bytes + offset, size};
    if (binding->type == VK_DESCRIPTOR_TYPE_SAMPLER) {
        CHECK(EXTENSION(device, vkWriteSamplerDescriptorsEXT)(device->handle, 1, &resource->sampler_info, &target));
        return offset + size;
    }
    if (resource->sampler || resource->buffer_view || resource->acceleration_structure)
        fail("error: a test's heap holds only buffers, images, separate textures and samplers");
    VkImageDescriptorInfoEXT image = {VK_STRUCTURE_TYPE_IMAGE_DESCRIPTOR_INFO_EXT, NULL, &resource->view_info,
                                      VK_IMAGE_LAYOUT_GENERAL};
    VkDeviceAddressRangeEXT range = {buffer_address(device, resource), resource->size};
    VkResourceDescriptorInfoEXT info = {VK_STRUCTURE_TYPE_RESOURCE_DESCRIPTOR_INFO_EXT, .type = binding->type,
                                        .data.pAddressRange = &range};
    if (resource->image)
        info.data.pImage = &image;
    CHECK(EXTENSION(device, vkWriteResourceDescriptorsEXT)(device->handle, 1, &info, &target));
    return offset + size;
}

static VkBindHeapInfoEXT describe_heap(const Device *device, const Resource *heap)
{
    return (VkBindHeapInfoEXT){VK_STRUCTURE_TYPE_BIND_HEAP_INFO_EXT,
                               NULL,
                               {buffer_address(device, heap), heap->size},
                               HEAP_SIZE,
                               heap->size - HEAP_SIZE};
}

void bind_heaps(Device *device, const Job *job, VkCommandBuffer commands)
{
    VkBindHeapInfoEXT heap = describe_heap(device, job->resource_heap);
    EXTENSION(device, vkCmdBindResourceHeapEXT)(commands, &heap);
    if (job->sampler_heap) {
        heap = describe_heap(device, job->sampler_heap);
        EXTENSION(device, vkCmdBindSamplerHeapEXT)(commands, &heap);
    }
    VkPushDataInfoEXT push = {VK_STRUCTURE_TYPE_PUSH_DATA_INFO_EXT, .data = {job->push_constants, PUSH_CONSTANT_SIZE}};
    EXTENSION(device, vkCmdPushDataEXT)(commands, &push);
}

#endif
