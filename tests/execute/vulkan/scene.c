/* Acceleration structures for rays: one mesh of triangles, placed by any number of instances. */
#include "tests/execute/vulkan/resource.h"

/* The largest minAccelerationStructureScratchOffsetAlignment that Vulkan allows. */
enum { SCRATCH_ALIGNMENT = 256, VERTEX_SIZE = 3 * sizeof(float) };

static Resource *build_structure(Device *device, VkAccelerationStructureTypeKHR type,
                                 const VkAccelerationStructureGeometryKHR *geometry, uint32_t primitive_count)
{
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR, .type = type, .geometryCount = 1,
        .pGeometries = geometry};

#ifdef HAS_CURRENT_VULKAN
    if (device_supports(device, "rayTracingPositionFetch"))
        build.flags = VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_DATA_ACCESS_BIT_KHR;
#endif
    VkAccelerationStructureBuildSizesInfoKHR sizes = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    PFN_vkGetAccelerationStructureBuildSizesKHR measure = EXTENSION(device, vkGetAccelerationStructureBuildSizesKHR);
    measure(device->handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &primitive_count, &sizes);

    Resource *resource = create_buffer(device, sizes.accelerationStructureSize);
    VkAccelerationStructureCreateInfoKHR info = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                 .buffer = resource->buffer, .size = resource->size, .type = type};
    PFN_vkCreateAccelerationStructureKHR create = EXTENSION(device, vkCreateAccelerationStructureKHR);
    CHECK(create(device->handle, &info, NULL, &resource->acceleration_structure));

    VkDeviceAddress scratch = buffer_address(device, create_buffer(device, sizes.buildScratchSize + SCRATCH_ALIGNMENT));
    build.scratchData.deviceAddress = (scratch + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
    build.dstAccelerationStructure = resource->acceleration_structure;
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){primitive_count};
    EXTENSION(device, vkCmdBuildAccelerationStructuresKHR)(begin_commands(device), 1, &build, &range);
    finish_commands(device);
    return resource;
}

static VkDeviceAddress build_mesh(Device *device, const Resource *triangles)
{
    uint32_t vertex_count = (uint32_t)(triangles->size / VERTEX_SIZE);
    VkAccelerationStructureGeometryKHR geometry = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                               .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                               .vertexData.deviceAddress = buffer_address(device, triangles),
                               .vertexStride = VERTEX_SIZE, .maxVertex = vertex_count - 1,
                               .indexType = VK_INDEX_TYPE_NONE_KHR},
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR | VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
    const Resource *mesh =
        build_structure(device, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, &geometry, vertex_count / 3);
    VkAccelerationStructureDeviceAddressInfoKHR info = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = mesh->acceleration_structure};
    return EXTENSION(device, vkGetAccelerationStructureDeviceAddressKHR)(device->handle, &info);
}

Resource *create_scene(Device *device, const Resource *triangles, const VkAccelerationStructureInstanceKHR *instances,
                       uint32_t instance_count)
{
    VkDeviceAddress mesh = build_mesh(device, triangles);
    Resource *list = create_buffer(device, instance_count * sizeof *instances);
    VkAccelerationStructureInstanceKHR *placed = list->bytes;
    for (uint32_t i = 0; i < instance_count; i++) {
        placed[i] = instances[i];
        placed[i].accelerationStructureReference = mesh;
    }
    VkAccelerationStructureGeometryKHR geometry = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                               .data.deviceAddress = buffer_address(device, list)}};
    return build_structure(device, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &geometry, instance_count);
}
