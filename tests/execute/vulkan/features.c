#include "tests/execute/vulkan/features.h"

#include <stdlib.h>

#include "base/arena.h"
#include "tests/execute/vulkan/device.h"

/* Each row is a member of FeatureChain, its Vulkan structure and structure type, and the extension that brings it. */
#define STRUCTURES(ROW)                                                                                                \
    ROW(core, Features2, FEATURES_2, NULL)                                                                             \
    ROW(core11, Vulkan11Features, VULKAN_1_1_FEATURES, NULL)                                                           \
    ROW(core12, Vulkan12Features, VULKAN_1_2_FEATURES, NULL)                                                           \
    ROW(core13, Vulkan13Features, VULKAN_1_3_FEATURES, NULL)                                                           \
    ROW(acceleration, AccelerationStructureFeaturesKHR, ACCELERATION_STRUCTURE_FEATURES_KHR,                           \
        "VK_KHR_acceleration_structure")                                                                               \
    ROW(ray_query, RayQueryFeaturesKHR, RAY_QUERY_FEATURES_KHR, "VK_KHR_ray_query")                                    \
    ROW(ray_pipeline, RayTracingPipelineFeaturesKHR, RAY_TRACING_PIPELINE_FEATURES_KHR, "VK_KHR_ray_tracing_pipeline") \
    ROW(mesh, MeshShaderFeaturesEXT, MESH_SHADER_FEATURES_EXT, "VK_EXT_mesh_shader")                                   \
    ROW(atomic_float, ShaderAtomicFloatFeaturesEXT, SHADER_ATOMIC_FLOAT_FEATURES_EXT, "VK_EXT_shader_atomic_float")    \
    ROW(atomic_float2, ShaderAtomicFloat2FeaturesEXT, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT,                              \
        "VK_EXT_shader_atomic_float2")                                                                                 \
    ROW(image_int64, ShaderImageAtomicInt64FeaturesEXT, SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT,                        \
        "VK_EXT_shader_image_atomic_int64")                                                                            \
    ROW(uniform_flow, ShaderSubgroupUniformControlFlowFeaturesKHR, SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR,  \
        "VK_KHR_shader_subgroup_uniform_control_flow")                                                                 \
    ROW(clock, ShaderClockFeaturesKHR, SHADER_CLOCK_FEATURES_KHR, "VK_KHR_shader_clock")                               \
    ROW(workgroup_layout, WorkgroupMemoryExplicitLayoutFeaturesKHR, WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR,     \
        "VK_KHR_workgroup_memory_explicit_layout")                                                                     \
    ROW(barycentric, FragmentShaderBarycentricFeaturesKHR, FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,                   \
        "VK_KHR_fragment_shader_barycentric")                                                                          \
    ROW(interlock, FragmentShaderInterlockFeaturesEXT, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT,                         \
        "VK_EXT_fragment_shader_interlock")                                                                            \
    NEWER_STRUCTURES(ROW)

#ifdef HAS_CURRENT_VULKAN
#define NEWER_STRUCTURES(ROW)                                                                                          \
    ROW(position_fetch, RayTracingPositionFetchFeaturesKHR, RAY_TRACING_POSITION_FETCH_FEATURES_KHR,                   \
        "VK_KHR_ray_tracing_position_fetch")                                                                           \
    ROW(heap, DescriptorHeapFeaturesEXT, DESCRIPTOR_HEAP_FEATURES_EXT, "VK_EXT_descriptor_heap")                       \
    ROW(untyped, ShaderUntypedPointersFeaturesKHR, SHADER_UNTYPED_POINTERS_FEATURES_KHR,                               \
        "VK_KHR_shader_untyped_pointers")                                                                              \
    ROW(maintenance5, Maintenance5FeaturesKHR, MAINTENANCE_5_FEATURES_KHR, "VK_KHR_maintenance5")                      \
    ROW(matrix, CooperativeMatrixFeaturesKHR, COOPERATIVE_MATRIX_FEATURES_KHR, "VK_KHR_cooperative_matrix")            \
    ROW(matrix2, CooperativeMatrix2FeaturesNV, COOPERATIVE_MATRIX_2_FEATURES_NV, "VK_NV_cooperative_matrix2")          \
    ROW(bfloat16, ShaderBfloat16FeaturesKHR, SHADER_BFLOAT16_FEATURES_KHR, "VK_KHR_shader_bfloat16")                   \
    ROW(float8, ShaderFloat8FeaturesEXT, SHADER_FLOAT8_FEATURES_EXT, "VK_EXT_shader_float8")                           \
    ROW(long_vector, ShaderLongVectorFeaturesEXT, SHADER_LONG_VECTOR_FEATURES_EXT, "VK_EXT_shader_long_vector")        \
    ROW(rotate, ShaderSubgroupRotateFeaturesKHR, SHADER_SUBGROUP_ROTATE_FEATURES_KHR, "VK_KHR_shader_subgroup_rotate") \
    ROW(quad, ShaderQuadControlFeaturesKHR, SHADER_QUAD_CONTROL_FEATURES_KHR, "VK_KHR_shader_quad_control")            \
    ROW(reconvergence, ShaderMaximalReconvergenceFeaturesKHR, SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR,               \
        "VK_KHR_shader_maximal_reconvergence")                                                                         \
    ROW(expect, ShaderExpectAssumeFeaturesKHR, SHADER_EXPECT_ASSUME_FEATURES_KHR, "VK_KHR_shader_expect_assume")       \
    ROW(derivatives, ComputeShaderDerivativesFeaturesKHR, COMPUTE_SHADER_DERIVATIVES_FEATURES_KHR,                     \
        "VK_KHR_compute_shader_derivatives")                                                                           \
    ROW(replicated, ShaderReplicatedCompositesFeaturesEXT, SHADER_REPLICATED_COMPOSITES_FEATURES_EXT,                  \
        "VK_EXT_shader_replicated_composites")
#define NEWER_FEATURE FEATURE
#define IS_NEWER_EXTENSION(name) false
#else
#define IS_NEWER_EXTENSION(name) (strncmp(name, "VK_", strlen("VK_")) == 0)
#define NEWER_STRUCTURES(ROW)
#define NEWER_FEATURE(member, name)                                                                                    \
    {                                                                                                                  \
#name, 0                                                                                                       \
    }
#endif

#define MEMBER(member, Structure, TYPE, extension) VkPhysicalDevice##Structure member;
typedef struct {
    STRUCTURES(MEMBER)
} FeatureChain;

#define STRUCTURE(member, Structure, TYPE, extension)                                                                  \
    {offsetof(FeatureChain, member), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##TYPE, extension},
static const struct {
    size_t offset;
    VkStructureType type;
    const char *extension;
} structures[] = {STRUCTURES(STRUCTURE)};

static const char *const featureless_extensions[] = {
    "VK_KHR_deferred_host_operations",   "VK_EXT_shader_subgroup_ballot", "VK_EXT_shader_subgroup_vote",
    "VK_NV_shader_subgroup_partitioned", "VK_EXT_shader_stencil_export",
};

#define FEATURE(member, name)                                                                                          \
    {                                                                                                                  \
#name, offsetof(FeatureChain, member.name)                                                                     \
    }
static const struct {
    const char *name;
    size_t offset;
} feature_flags[] = {
    FEATURE(core.features, robustBufferAccess),
    FEATURE(core.features, imageCubeArray),
    FEATURE(core.features, independentBlend),
    FEATURE(core.features, geometryShader),
    FEATURE(core.features, tessellationShader),
    FEATURE(core.features, sampleRateShading),
    FEATURE(core.features, largePoints),
    FEATURE(core.features, vertexPipelineStoresAndAtomics),
    FEATURE(core.features, fragmentStoresAndAtomics),
    FEATURE(core.features, shaderTessellationAndGeometryPointSize),
    FEATURE(core.features, shaderImageGatherExtended),
    FEATURE(core.features, shaderStorageImageExtendedFormats),
    FEATURE(core.features, shaderStorageImageReadWithoutFormat),
    FEATURE(core.features, shaderStorageImageWriteWithoutFormat),
    FEATURE(core.features, shaderUniformBufferArrayDynamicIndexing),
    FEATURE(core.features, shaderSampledImageArrayDynamicIndexing),
    FEATURE(core.features, shaderStorageBufferArrayDynamicIndexing),
    FEATURE(core.features, shaderStorageImageArrayDynamicIndexing),
    FEATURE(core.features, shaderClipDistance),
    FEATURE(core.features, shaderCullDistance),
    FEATURE(core.features, shaderFloat64),
    FEATURE(core.features, shaderInt64),
    FEATURE(core.features, shaderInt16),
    FEATURE(core.features, shaderResourceResidency),
    FEATURE(core.features, shaderResourceMinLod),
    FEATURE(core11, storageBuffer16BitAccess),
    FEATURE(core11, uniformAndStorageBuffer16BitAccess),
    FEATURE(core11, storagePushConstant16),
    FEATURE(core11, storageInputOutput16),
    FEATURE(core11, multiview),
    FEATURE(core11, variablePointersStorageBuffer),
    FEATURE(core11, variablePointers),
    FEATURE(core11, shaderDrawParameters),
    FEATURE(core12, storageBuffer8BitAccess),
    FEATURE(core12, uniformAndStorageBuffer8BitAccess),
    FEATURE(core12, storagePushConstant8),
    FEATURE(core12, shaderBufferInt64Atomics),
    FEATURE(core12, shaderSharedInt64Atomics),
    FEATURE(core12, shaderFloat16),
    FEATURE(core12, shaderInt8),
    FEATURE(core12, shaderUniformTexelBufferArrayDynamicIndexing),
    FEATURE(core12, shaderStorageTexelBufferArrayDynamicIndexing),
    FEATURE(core12, shaderUniformBufferArrayNonUniformIndexing),
    FEATURE(core12, shaderSampledImageArrayNonUniformIndexing),
    FEATURE(core12, shaderStorageBufferArrayNonUniformIndexing),
    FEATURE(core12, shaderStorageImageArrayNonUniformIndexing),
    FEATURE(core12, shaderUniformTexelBufferArrayNonUniformIndexing),
    FEATURE(core12, shaderStorageTexelBufferArrayNonUniformIndexing),
    FEATURE(core12, runtimeDescriptorArray),
    FEATURE(core12, scalarBlockLayout),
    FEATURE(core12, uniformBufferStandardLayout),
    FEATURE(core12, shaderSubgroupExtendedTypes),
    FEATURE(core12, bufferDeviceAddress),
    FEATURE(core12, vulkanMemoryModel),
    FEATURE(core12, vulkanMemoryModelDeviceScope),
    FEATURE(core12, shaderOutputViewportIndex),
    FEATURE(core12, shaderOutputLayer),
    FEATURE(core12, subgroupBroadcastDynamicId),
    FEATURE(core13, shaderDemoteToHelperInvocation),
    FEATURE(core13, shaderTerminateInvocation),
    FEATURE(core13, subgroupSizeControl),
    FEATURE(core13, computeFullSubgroups),
    FEATURE(core13, shaderZeroInitializeWorkgroupMemory),
    FEATURE(core13, dynamicRendering),
    FEATURE(core13, shaderIntegerDotProduct),
    FEATURE(core13, maintenance4),
    FEATURE(acceleration, accelerationStructure),
    FEATURE(ray_query, rayQuery),
    FEATURE(ray_pipeline, rayTracingPipeline),
    FEATURE(ray_pipeline, rayTraversalPrimitiveCulling),
    NEWER_FEATURE(position_fetch, rayTracingPositionFetch),
    FEATURE(mesh, taskShader),
    FEATURE(mesh, meshShader),
    NEWER_FEATURE(matrix, cooperativeMatrix),
    NEWER_FEATURE(matrix2, cooperativeMatrixWorkgroupScope),
    NEWER_FEATURE(matrix2, cooperativeMatrixFlexibleDimensions),
    NEWER_FEATURE(matrix2, cooperativeMatrixReductions),
    NEWER_FEATURE(matrix2, cooperativeMatrixConversions),
    NEWER_FEATURE(matrix2, cooperativeMatrixPerElementOperations),
    NEWER_FEATURE(matrix2, cooperativeMatrixTensorAddressing),
    NEWER_FEATURE(matrix2, cooperativeMatrixBlockLoads),
    NEWER_FEATURE(bfloat16, shaderBFloat16Type),
    NEWER_FEATURE(bfloat16, shaderBFloat16DotProduct),
    NEWER_FEATURE(bfloat16, shaderBFloat16CooperativeMatrix),
    NEWER_FEATURE(float8, shaderFloat8),
    NEWER_FEATURE(float8, shaderFloat8CooperativeMatrix),
    NEWER_FEATURE(long_vector, longVector),
    FEATURE(atomic_float, shaderBufferFloat32Atomics),
    FEATURE(atomic_float, shaderBufferFloat32AtomicAdd),
    FEATURE(atomic_float, shaderBufferFloat64Atomics),
    FEATURE(atomic_float, shaderBufferFloat64AtomicAdd),
    FEATURE(atomic_float, shaderSharedFloat32Atomics),
    FEATURE(atomic_float, shaderSharedFloat32AtomicAdd),
    FEATURE(atomic_float, shaderImageFloat32Atomics),
    FEATURE(atomic_float, shaderImageFloat32AtomicAdd),
    FEATURE(atomic_float2, shaderBufferFloat16Atomics),
    FEATURE(atomic_float2, shaderBufferFloat16AtomicAdd),
    FEATURE(atomic_float2, shaderBufferFloat32AtomicMinMax),
    FEATURE(atomic_float2, shaderSharedFloat32AtomicMinMax),
    FEATURE(atomic_float2, shaderImageFloat32AtomicMinMax),
    FEATURE(image_int64, shaderImageInt64Atomics),
    NEWER_FEATURE(rotate, shaderSubgroupRotate),
    NEWER_FEATURE(rotate, shaderSubgroupRotateClustered),
    NEWER_FEATURE(quad, shaderQuadControl),
    NEWER_FEATURE(reconvergence, shaderMaximalReconvergence),
    FEATURE(uniform_flow, shaderSubgroupUniformControlFlow),
    NEWER_FEATURE(expect, shaderExpectAssume),
    FEATURE(clock, shaderSubgroupClock),
    FEATURE(clock, shaderDeviceClock),
    NEWER_FEATURE(derivatives, computeDerivativeGroupQuads),
    NEWER_FEATURE(derivatives, computeDerivativeGroupLinear),
    FEATURE(workgroup_layout, workgroupMemoryExplicitLayout),
    FEATURE(workgroup_layout, workgroupMemoryExplicitLayoutScalarBlockLayout),
    FEATURE(workgroup_layout, workgroupMemoryExplicitLayout8BitAccess),
    FEATURE(workgroup_layout, workgroupMemoryExplicitLayout16BitAccess),
    NEWER_FEATURE(heap, descriptorHeap),
    NEWER_FEATURE(untyped, shaderUntypedPointers),
    NEWER_FEATURE(maintenance5, maintenance5),
    NEWER_FEATURE(replicated, shaderReplicatedComposites),
    FEATURE(barycentric, fragmentShaderBarycentric),
    FEATURE(interlock, fragmentShaderSampleInterlock),
    FEATURE(interlock, fragmentShaderPixelInterlock),
};

static const struct {
    const char *name;
    VkSubgroupFeatureFlags bit;
} subgroup_operations[] = {
    {"subgroupBasic", VK_SUBGROUP_FEATURE_BASIC_BIT},
    {"subgroupVote", VK_SUBGROUP_FEATURE_VOTE_BIT},
    {"subgroupArithmetic", VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
    {"subgroupBallot", VK_SUBGROUP_FEATURE_BALLOT_BIT},
    {"subgroupShuffle", VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
    {"subgroupShuffleRelative", VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
    {"subgroupClustered", VK_SUBGROUP_FEATURE_CLUSTERED_BIT},
    {"subgroupQuad", VK_SUBGROUP_FEATURE_QUAD_BIT},
    {"subgroupPartitioned", VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV},
};

typedef struct Features {
    FeatureChain enabled;
    VkSubgroupFeatureFlags subgroup_operations;
    const char *extensions[COUNT_OF(structures) + COUNT_OF(featureless_extensions)];
    uint32_t extension_count;
} Features;

static bool has_extension(const Features *features, const char *name)
{
    for (uint32_t i = 0; i < features->extension_count; i++)
        if (strcmp(features->extensions[i], name) == 0)
            return true;
    return false;
}

/* Returns the tables' own copy of the name, or NULL. */
static const char *find_known_extension(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(structures); i++)
        if (structures[i].extension && strcmp(structures[i].extension, name) == 0)
            return structures[i].extension;
    for (size_t i = 0; i < COUNT_OF(featureless_extensions); i++)
        if (strcmp(featureless_extensions[i], name) == 0)
            return featureless_extensions[i];
    return NULL;
}

static void choose_extensions(Features *features, VkPhysicalDevice physical)
{
    uint32_t count;
    CHECK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL));
    VkExtensionProperties *offered = calloc(count, sizeof *offered);
    CHECK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, offered));
    for (uint32_t i = 0; i < count; i++) {
        const char *name = find_known_extension(offered[i].extensionName);
        if (name)
            features->extensions[features->extension_count++] = name;
    }
    free(offered);
}

/* Links the structures that the device knows, with `core` at the head. */
static void link_chain(const Features *features, FeatureChain *chain)
{
    VkBaseOutStructure *next = NULL;
    for (size_t i = COUNT_OF(structures); i-- > 0;) {
        if (structures[i].extension && !has_extension(features, structures[i].extension))
            continue;
        VkBaseOutStructure header = {structures[i].type, next};
        next = memcpy((char *)chain + structures[i].offset, &header, sizeof header);
    }
}

Features *enable_features(VkPhysicalDevice physical, VkDeviceCreateInfo *info)
{
    Features *features = calloc(1, sizeof *features);
    choose_extensions(features, physical);

    FeatureChain offered = {0};
    link_chain(features, &offered);
    vkGetPhysicalDeviceFeatures2(physical, &offered.core);
    link_chain(features, &features->enabled);
    for (size_t i = 0; i < COUNT_OF(feature_flags); i++) {
        size_t offset = feature_flags[i].offset;
        memcpy((char *)&features->enabled + offset, (char *)&offered + offset, sizeof(VkBool32));
    }

    VkPhysicalDeviceSubgroupProperties subgroup = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    features->subgroup_operations = subgroup.supportedOperations;

    info->pNext = &features->enabled.core;
    info->enabledExtensionCount = features->extension_count;
    info->ppEnabledExtensionNames = features->extensions;
    return features;
}

bool device_supports(const Device *device, const char *feature)
{
    const Features *features = device->features;
    for (size_t i = 0; i < COUNT_OF(feature_flags); i++)
        if (strcmp(feature_flags[i].name, feature) == 0)
            return feature_flags[i].offset &&
                   *(const VkBool32 *)((const char *)&features->enabled + feature_flags[i].offset);
    for (size_t i = 0; i < COUNT_OF(subgroup_operations); i++)
        if (strcmp(subgroup_operations[i].name, feature) == 0)
            return features->subgroup_operations & subgroup_operations[i].bit;
    if (strcmp(feature, "vulkan1.4") == 0)
        return device->version >= VK_MAKE_API_VERSION(0, 1, 4, 0);
    /* Otherwise a misspelling would skip its test for ever. */
    if (!find_known_extension(feature) && !IS_NEWER_EXTENSION(feature))
        fail("error: '%s' is not a feature that tests can require", feature);
    return has_extension(features, feature);
}
