/* The optional features that tests can require, by their Vulkan names. */
#ifndef TESTS_EXECUTE_VULKAN_FEATURES_H
#define TESTS_EXECUTE_VULKAN_FEATURES_H

#include <vulkan/vulkan.h>

/* Makes `info` enable each of those features that the device has. `info` then points into the result,
 * which the caller frees. */
struct Features *enable_features(VkPhysicalDevice physical, VkDeviceCreateInfo *info);

#endif
