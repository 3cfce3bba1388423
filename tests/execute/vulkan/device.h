/* One Vulkan 1.3 device with every feature that a test can ask for switched on, and one queue that is always waited
 * for. Nothing in this folder returns an error: a failure is printed and ends the process. */
#ifndef TESTS_EXECUTE_VULKAN_DEVICE_H
#define TESTS_EXECUTE_VULKAN_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical;
    uint32_t version;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE];
    uint32_t subgroup_size;
    struct Features *features;
    struct Resource *resources;
} Device;

/* With headers as old as Debian 12's, the device is taken to lack whatever came later. */
#ifdef VK_EXT_descriptor_heap
#define HAS_CURRENT_VULKAN
#endif

/* Opens the first installed device with `choice` in its name or, given NULL, the lavapipe of tools/dependencies. */
Device *device_open(const char *choice);
void device_close(Device *device);

/* Takes a member of a Vulkan feature structure ("shaderInt64"), a kind of subgroup operation ("subgroupClustered"),
 * an extension ("VK_KHR_ray_query") or "vulkan1.4". */
bool device_supports(const Device *device, const char *feature);

/* Commands see everything done before them, and the host sees their results once `finish_commands` returns. */
VkCommandBuffer begin_commands(Device *device);
void finish_commands(Device *device);

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void check_result(VkResult result, const char *call);
#define CHECK(call) check_result(call, #call)

/* The loader exports no extension functions. */
#define EXTENSION(device, function) ((PFN_##function)vkGetInstanceProcAddr((device)->instance, #function))

#endif
