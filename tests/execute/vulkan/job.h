/* Running shaders: a Job says which, and what they are given. Each call builds a pipeline, runs it and waits. */
#ifndef TESTS_EXECUTE_VULKAN_JOB_H
#define TESTS_EXECUTE_VULKAN_JOB_H

#include "tests/execute/vulkan/resource.h"

enum { MOST_SHADERS = 8, MOST_BINDINGS = 64, MOST_SETS = 4, MOST_LOCATIONS = 8, MOST_CONSTANTS = 32 };
enum { PUSH_CONSTANT_SIZE = 128 };

typedef struct {
    VkShaderStageFlagBits stage;
    const uint32_t *words;
    size_t size;
} Shader;

typedef struct {
    VkDescriptorType type;
    const Resource *resource;
    uint32_t set, binding, element;
} Binding;

typedef struct {
    const Resource *buffer;
    VkFormat format;
    uint32_t stride;
} Attribute;

typedef struct {
    Shader shaders[MOST_SHADERS];
    uint32_t shader_count;
    Binding bindings[MOST_BINDINGS];
    uint32_t binding_count;
    uint8_t push_constants[PUSH_CONSTANT_SIZE];

    /* Specialization: an entry's offset is into `constant_values`. */
    VkSpecializationMapEntry constants[MOST_CONSTANTS];
    uint64_t constant_values[MOST_CONSTANTS];
    uint32_t constant_count;

    /* For dispatches only. With a resource heap, the bindings are not bound. */
    const Resource *resource_heap, *sampler_heap;

    /* For draws only, by location. Targets start at 0 and leave no gaps. */
    Attribute attributes[MOST_LOCATIONS];
    const Resource *targets[MOST_LOCATIONS], *depth_target;
    VkPrimitiveTopology topology;
    uint32_t patch_size;
} Job;

void dispatch(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z);
void draw(Device *device, const Job *job, uint32_t vertex_count, uint32_t instance_count);
void draw_mesh(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z);
void trace_rays(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z);

#endif
