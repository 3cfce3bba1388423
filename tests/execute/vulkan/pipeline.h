/* What every kind of pipeline makes from a Job: shader stages, a layout and descriptor sets. */
#ifndef TESTS_EXECUTE_VULKAN_PIPELINE_H
#define TESTS_EXECUTE_VULKAN_PIPELINE_H

#include "tests/execute/vulkan/job.h"

typedef struct {
    VkPipeline handle;
    VkPipelineLayout layout;
    VkPipelineShaderStageCreateInfo stages[MOST_SHADERS];
    VkSpecializationInfo specialization;
    VkDescriptorSetLayout set_layouts[MOST_SETS];
    VkDescriptorSet sets[MOST_SETS];
    VkDescriptorPool pool;
} Pipeline;

/* Fills in everything but `handle`. */
void prepare_pipeline(Device *device, const Job *job, Pipeline *pipeline);
/* Begins commands, with the pipeline and all that it reads bound. */
VkCommandBuffer begin_pipeline(Device *device, const Job *job, const Pipeline *pipeline, VkPipelineBindPoint point);
/* Runs the commands and destroys the pipeline. */
void finish_pipeline(Device *device, Pipeline *pipeline);

#endif
