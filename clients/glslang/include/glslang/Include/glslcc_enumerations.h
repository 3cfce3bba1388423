// The enumerations of glslang's C++ interface. Each has the values of its twin in the C interface.
#ifndef GLSLCC_INCLUDE_GLSLCC_ENUMERATIONS_H
#define GLSLCC_INCLUDE_GLSLCC_ENUMERATIONS_H

enum EShLanguage {
    EShLangVertex,
    EShLangTessControl,
    EShLangTessEvaluation,
    EShLangGeometry,
    EShLangFragment,
    EShLangCompute,
    EShLangRayGen,
    EShLangIntersect,
    EShLangAnyHit,
    EShLangClosestHit,
    EShLangMiss,
    EShLangCallable,
    EShLangTask,
    EShLangMesh,
    EShLangCount,
    EShLangRayGenNV = EShLangRayGen,
    EShLangIntersectNV = EShLangIntersect,
    EShLangAnyHitNV = EShLangAnyHit,
    EShLangClosestHitNV = EShLangClosestHit,
    EShLangMissNV = EShLangMiss,
    EShLangCallableNV = EShLangCallable,
    EShLangTaskNV = EShLangTask,
    EShLangMeshNV = EShLangMesh
};

enum EShLanguageMask : unsigned {
    EShLangVertexMask = 1 << 0,
    EShLangTessControlMask = 1 << 1,
    EShLangTessEvaluationMask = 1 << 2,
    EShLangGeometryMask = 1 << 3,
    EShLangFragmentMask = 1 << 4,
    EShLangComputeMask = 1 << 5,
    EShLangRayGenMask = 1 << 6,
    EShLangIntersectMask = 1 << 7,
    EShLangAnyHitMask = 1 << 8,
    EShLangClosestHitMask = 1 << 9,
    EShLangMissMask = 1 << 10,
    EShLangCallableMask = 1 << 11,
    EShLangTaskMask = 1 << 12,
    EShLangMeshMask = 1 << 13,
    EShLangRayGenNVMask = EShLangRayGenMask,
    EShLangIntersectNVMask = EShLangIntersectMask,
    EShLangAnyHitNVMask = EShLangAnyHitMask,
    EShLangClosestHitNVMask = EShLangClosestHitMask,
    EShLangMissNVMask = EShLangMissMask,
    EShLangCallableNVMask = EShLangCallableMask,
    EShLangTaskNVMask = EShLangTaskMask,
    EShLangMeshNVMask = EShLangMeshMask,
    EShLanguageMaskCount
};

enum EProfile : unsigned {
    EBadProfile = 0,
    ENoProfile = 1 << 0,
    ECoreProfile = 1 << 1,
    ECompatibilityProfile = 1 << 2,
    EEsProfile = 1 << 3,
    EProfileCount
};

enum EShMessages : unsigned {
    EShMsgDefault = 0,
    EShMsgRelaxedErrors = 1 << 0,
    EShMsgSuppressWarnings = 1 << 1,
    EShMsgAST = 1 << 2,
    EShMsgSpvRules = 1 << 3,
    EShMsgVulkanRules = 1 << 4,
    EShMsgOnlyPreprocessor = 1 << 5,
    EShMsgReadHlsl = 1 << 6,
    EShMsgCascadingErrors = 1 << 7,
    EShMsgKeepUncalled = 1 << 8,
    EShMsgHlslOffsets = 1 << 9,
    EShMsgDebugInfo = 1 << 10,
    EShMsgHlslEnable16BitTypes = 1 << 11,
    EShMsgHlslLegalization = 1 << 12,
    EShMsgHlslDX9Compatible = 1 << 13,
    EShMsgBuiltinSymbolTable = 1 << 14,
    EShMsgEnhanced = 1 << 15,
    EShMsgAbsolutePath = 1 << 16,
    EShMsgDisplayErrorColumn = 1 << 17,
    EShMsgLinkTimeOptimization = 1 << 18,
    EShMsgValidateCrossStageIO = 1 << 19,
    EShMsgRelaxSetBindingLimits = 1 << 20,
    EShMsgCount
};

enum EShReflectionOptions {
    EShReflectionDefault = 0,
    EShReflectionStrictArraySuffix = 1 << 0,
    EShReflectionBasicArraySuffix = 1 << 1,
    EShReflectionIntermediateIO = 1 << 2,
    EShReflectionSeparateBuffers = 1 << 3,
    EShReflectionAllBlockVariables = 1 << 4,
    EShReflectionUnwrapIOBlocks = 1 << 5,
    EShReflectionAllIOVariables = 1 << 6,
    EShReflectionSharedStd140SSBO = 1 << 7,
    EShReflectionSharedStd140UBO = 1 << 8,
    EShReflectionCount
};

enum EShTextureSamplerTransformMode {
    EShTexSampTransKeep,
    EShTexSampTransUpgradeTextureRemoveSampler,
    EShTexSampTransCount
};

namespace glslang
{

enum EShSource { EShSourceNone, EShSourceGlsl, EShSourceHlsl, EShSourceCount };

enum EShClient { EShClientNone, EShClientVulkan, EShClientOpenGL, EShClientCount };

enum EShTargetLanguage { EShTargetNone, EShTargetSpv, EshTargetSpv = EShTargetSpv, EShTargetCount };

enum EShTargetClientVersion {
    EShTargetVulkan_1_0 = 1 << 22 | 0 << 12,
    EShTargetVulkan_1_1 = 1 << 22 | 1 << 12,
    EShTargetVulkan_1_2 = 1 << 22 | 2 << 12,
    EShTargetVulkan_1_3 = 1 << 22 | 3 << 12,
    EShTargetVulkan_1_4 = 1 << 22 | 4 << 12,
    EShTargetOpenGL_450 = 450,
    EShTargetClientVersionCount = 6
};

using EshTargetClientVersion = EShTargetClientVersion;

enum EShTargetLanguageVersion {
    EShTargetSpv_1_0 = 0x10000,
    EShTargetSpv_1_1 = 0x10100,
    EShTargetSpv_1_2 = 0x10200,
    EShTargetSpv_1_3 = 0x10300,
    EShTargetSpv_1_4 = 0x10400,
    EShTargetSpv_1_5 = 0x10500,
    EShTargetSpv_1_6 = 0x10600,
    EShTargetLanguageVersionCount = 7
};

enum TResourceType {
    EResSampler,
    EResTexture,
    EResImage,
    EResUbo,
    EResSsbo,
    EResUav,
    EResCombinedSampler,
    EResAs,
    EResTensor,
    EResCount
};

enum TBlockStorageClass { EbsUniform, EbsStorageBuffer, EbsPushConstant, EbsNone, EbsCount };

enum TLayoutPacking { ElpNone, ElpShared, ElpStd140, ElpStd430, ElpPacked, ElpScalar, ElpCount };

} // namespace glslang

#endif
