/* VK_EXT_descriptor_heap. A heap is filled as a struct is: each descriptor goes at the next multiple of its size. */
#ifndef TESTS_EXECUTE_VULKAN_HEAP_H
#define TESTS_EXECUTE_VULKAN_HEAP_H

#include "tests/execute/vulkan/job.h"

enum { HEAP_SIZE = 1 << 16 };

Resource *create_heap(Device *device);

/* Each takes the first offset that is free, and returns the next. */
size_t append_word(const Resource *heap, size_t offset, uint32_t word);
size_t append_descriptor(Device *device, const Resource *heap, size_t offset, const Binding *binding);

/* Binds the job's heaps and its push constants. */
void bind_heaps(Device *device, const Job *job, VkCommandBuffer commands);

#endif
