#define _POSIX_C_SOURCE 200809L
#include "tests/execute/vulkan/device.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/execute/vulkan/features.h"
#include "tests/execute/vulkan/resource.h"

enum { MOST_DEVICES = 16, MOST_QUEUE_FAMILIES = 16 };

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fflush(NULL);
    /* A driver's exit handlers may wait for work that will never finish. */
    _Exit(EXIT_FAILURE);
}

void check_result(VkResult result, const char *call)
{
    if (result < VK_SUCCESS)
        fail("error: %.*s failed with VkResult %d", (int)strcspn(call, "("), call, result);
}

static void create_instance(Device *device, const char *choice)
{
    if (!choice)
        setenv("VK_DRIVER_FILES", LAVAPIPE_MANIFESTS, true);
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkResult result = vkCreateInstance(&info, NULL, &device->instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail(choice ? "error: no Vulkan driver is installed"
                    : "error: no Vulkan driver in " LAVAPIPE_MANIFESTS
                      "; 'tools/dependencies vulkan' fetches lavapipe");
    check_result(result, "vkCreateInstance");
}

static void choose_physical_device(Device *device, const char *choice)
{
    VkPhysicalDevice candidates[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    CHECK(vkEnumeratePhysicalDevices(device->instance, &count, candidates));
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceSubgroupProperties subgroup = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
        VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
        vkGetPhysicalDeviceProperties2(candidates[i], &all);
        if (all.properties.apiVersion >= VK_API_VERSION_1_3 && strstr(all.properties.deviceName, choice)) {
            device->physical = candidates[i];
            device->version = all.properties.apiVersion;
            device->subgroup_size = subgroup.subgroupSize;
            memcpy(device->name, all.properties.deviceName, sizeof device->name);
            return;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        fprintf(stderr, "note: found '%s'\n", properties.deviceName);
    }
    fail("error: no Vulkan 1.3 device has '%s' in its name", choice);
}

static uint32_t find_queue_family(const Device *device)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES];
    uint32_t count = MOST_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & needed) == needed)
            return i;
    fail("error: '%s' has no queue for both graphics and compute", device->name);
}

Device *device_open(const char *choice)
{
    Device *device = calloc(1, sizeof *device);
    create_instance(device, choice);
    choose_physical_device(device, choice ? choice : "llvmpipe");

    uint32_t family = find_queue_family(device);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    device->features = enable_features(device->physical, &info);
    CHECK(vkCreateDevice(device->physical, &info, NULL, &device->handle));
    vkGetDeviceQueue(device->handle, family, 0, &device->queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    CHECK(vkCreateCommandPool(device->handle, &pool, NULL, &device->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = device->pool,
                                            .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device->handle, &commands, &device->commands));
    return device;
}

void device_close(Device *device)
{
    release_resources(device);
    vkDestroyCommandPool(device->handle, device->pool, NULL);
    vkDestroyDevice(device->handle, NULL);
    vkDestroyInstance(device->instance, NULL);
    free(device->features);
    free(device);
}

VkCommandBuffer begin_commands(Device *device)
{
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(device->commands, &info));
    return device->commands;
}

void finish_commands(Device *device)
{
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                         NULL);
    CHECK(vkEndCommandBuffer(device->commands));
    VkSubmitInfo submission = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &device->commands};
    CHECK(vkQueueSubmit(device->queue, 1, &submission, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(device->queue));
    CHECK(vkResetCommandPool(device->handle, device->pool, 0));
}
