/* The resource limits, in the order that both shaderc's enumeration and glslang's structures have. A row gives the name
 * in a limit file, the fields of glslang's C++ and C structures, and glslang's default. This header is installed with
 * the stand-in for libglslang, whose structures it declares. */
#ifndef GLSLCC_LIMITS_H
#define GLSLCC_LIMITS_H

#define GLSLCC_LIMIT_ROWS_BUT_LAST(ROW)                                                                                \
    ROW(MaxLights, maxLights, max_lights, 32)                                                                          \
    ROW(MaxClipPlanes, maxClipPlanes, max_clip_planes, 6)                                                              \
    ROW(MaxTextureUnits, maxTextureUnits, max_texture_units, 32)                                                       \
    ROW(MaxTextureCoords, maxTextureCoords, max_texture_coords, 32)                                                    \
    ROW(MaxVertexAttribs, maxVertexAttribs, max_vertex_attribs, 64)                                                    \
    ROW(MaxVertexUniformComponents, maxVertexUniformComponents, max_vertex_uniform_components, 4096)                   \
    ROW(MaxVaryingFloats, maxVaryingFloats, max_varying_floats, 64)                                                    \
    ROW(MaxVertexTextureImageUnits, maxVertexTextureImageUnits, max_vertex_texture_image_units, 32)                    \
    ROW(MaxCombinedTextureImageUnits, maxCombinedTextureImageUnits, max_combined_texture_image_units, 80)              \
    ROW(MaxTextureImageUnits, maxTextureImageUnits, max_texture_image_units, 32)                                       \
    ROW(MaxFragmentUniformComponents, maxFragmentUniformComponents, max_fragment_uniform_components, 4096)             \
    ROW(MaxDrawBuffers, maxDrawBuffers, max_draw_buffers, 32)                                                          \
    ROW(MaxVertexUniformVectors, maxVertexUniformVectors, max_vertex_uniform_vectors, 128)                             \
    ROW(MaxVaryingVectors, maxVaryingVectors, max_varying_vectors, 8)                                                  \
    ROW(MaxFragmentUniformVectors, maxFragmentUniformVectors, max_fragment_uniform_vectors, 16)                        \
    ROW(MaxVertexOutputVectors, maxVertexOutputVectors, max_vertex_output_vectors, 16)                                 \
    ROW(MaxFragmentInputVectors, maxFragmentInputVectors, max_fragment_input_vectors, 15)                              \
    ROW(MinProgramTexelOffset, minProgramTexelOffset, min_program_texel_offset, -8)                                    \
    ROW(MaxProgramTexelOffset, maxProgramTexelOffset, max_program_texel_offset, 7)                                     \
    ROW(MaxClipDistances, maxClipDistances, max_clip_distances, 8)                                                     \
    ROW(MaxComputeWorkGroupCountX, maxComputeWorkGroupCountX, max_compute_work_group_count_x, 65535)                   \
    ROW(MaxComputeWorkGroupCountY, maxComputeWorkGroupCountY, max_compute_work_group_count_y, 65535)                   \
    ROW(MaxComputeWorkGroupCountZ, maxComputeWorkGroupCountZ, max_compute_work_group_count_z, 65535)                   \
    ROW(MaxComputeWorkGroupSizeX, maxComputeWorkGroupSizeX, max_compute_work_group_size_x, 1024)                       \
    ROW(MaxComputeWorkGroupSizeY, maxComputeWorkGroupSizeY, max_compute_work_group_size_y, 1024)                       \
    ROW(MaxComputeWorkGroupSizeZ, maxComputeWorkGroupSizeZ, max_compute_work_group_size_z, 64)                         \
    ROW(MaxComputeUniformComponents, maxComputeUniformComponents, max_compute_uniform_components, 1024)                \
    ROW(MaxComputeTextureImageUnits, maxComputeTextureImageUnits, max_compute_texture_image_units, 16)                 \
    ROW(MaxComputeImageUniforms, maxComputeImageUniforms, max_compute_image_uniforms, 8)                               \
    ROW(MaxComputeAtomicCounters, maxComputeAtomicCounters, max_compute_atomic_counters, 8)                            \
    ROW(MaxComputeAtomicCounterBuffers, maxComputeAtomicCounterBuffers, max_compute_atomic_counter_buffers, 1)         \
    ROW(MaxVaryingComponents, maxVaryingComponents, max_varying_components, 60)                                        \
    ROW(MaxVertexOutputComponents, maxVertexOutputComponents, max_vertex_output_components, 64)                        \
    ROW(MaxGeometryInputComponents, maxGeometryInputComponents, max_geometry_input_components, 64)                     \
    ROW(MaxGeometryOutputComponents, maxGeometryOutputComponents, max_geometry_output_components, 128)                 \
    ROW(MaxFragmentInputComponents, maxFragmentInputComponents, max_fragment_input_components, 128)                    \
    ROW(MaxImageUnits, maxImageUnits, max_image_units, 8)                                                              \
    ROW(MaxCombinedImageUnitsAndFragmentOutputs, maxCombinedImageUnitsAndFragmentOutputs,                              \
        max_combined_image_units_and_fragment_outputs, 8)                                                              \
    ROW(MaxCombinedShaderOutputResources, maxCombinedShaderOutputResources, max_combined_shader_output_resources, 8)   \
    ROW(MaxImageSamples, maxImageSamples, max_image_samples, 0)                                                        \
    ROW(MaxVertexImageUniforms, maxVertexImageUniforms, max_vertex_image_uniforms, 0)                                  \
    ROW(MaxTessControlImageUniforms, maxTessControlImageUniforms, max_tess_control_image_uniforms, 0)                  \
    ROW(MaxTessEvaluationImageUniforms, maxTessEvaluationImageUniforms, max_tess_evaluation_image_uniforms, 0)         \
    ROW(MaxGeometryImageUniforms, maxGeometryImageUniforms, max_geometry_image_uniforms, 0)                            \
    ROW(MaxFragmentImageUniforms, maxFragmentImageUniforms, max_fragment_image_uniforms, 8)                            \
    ROW(MaxCombinedImageUniforms, maxCombinedImageUniforms, max_combined_image_uniforms, 8)                            \
    ROW(MaxGeometryTextureImageUnits, maxGeometryTextureImageUnits, max_geometry_texture_image_units, 16)              \
    ROW(MaxGeometryOutputVertices, maxGeometryOutputVertices, max_geometry_output_vertices, 256)                       \
    ROW(MaxGeometryTotalOutputComponents, maxGeometryTotalOutputComponents, max_geometry_total_output_components,      \
        1024)                                                                                                          \
    ROW(MaxGeometryUniformComponents, maxGeometryUniformComponents, max_geometry_uniform_components, 1024)             \
    ROW(MaxGeometryVaryingComponents, maxGeometryVaryingComponents, max_geometry_varying_components, 64)               \
    ROW(MaxTessControlInputComponents, maxTessControlInputComponents, max_tess_control_input_components, 128)          \
    ROW(MaxTessControlOutputComponents, maxTessControlOutputComponents, max_tess_control_output_components, 128)       \
    ROW(MaxTessControlTextureImageUnits, maxTessControlTextureImageUnits, max_tess_control_texture_image_units, 16)    \
    ROW(MaxTessControlUniformComponents, maxTessControlUniformComponents, max_tess_control_uniform_components, 1024)   \
    ROW(MaxTessControlTotalOutputComponents, maxTessControlTotalOutputComponents,                                      \
        max_tess_control_total_output_components, 4096)                                                                \
    ROW(MaxTessEvaluationInputComponents, maxTessEvaluationInputComponents, max_tess_evaluation_input_components, 128) \
    ROW(MaxTessEvaluationOutputComponents, maxTessEvaluationOutputComponents, max_tess_evaluation_output_components,   \
        128)                                                                                                           \
    ROW(MaxTessEvaluationTextureImageUnits, maxTessEvaluationTextureImageUnits,                                        \
        max_tess_evaluation_texture_image_units, 16)                                                                   \
    ROW(MaxTessEvaluationUniformComponents, maxTessEvaluationUniformComponents,                                        \
        max_tess_evaluation_uniform_components, 1024)                                                                  \
    ROW(MaxTessPatchComponents, maxTessPatchComponents, max_tess_patch_components, 120)                                \
    ROW(MaxPatchVertices, maxPatchVertices, max_patch_vertices, 32)                                                    \
    ROW(MaxTessGenLevel, maxTessGenLevel, max_tess_gen_level, 64)                                                      \
    ROW(MaxViewports, maxViewports, max_viewports, 16)                                                                 \
    ROW(MaxVertexAtomicCounters, maxVertexAtomicCounters, max_vertex_atomic_counters, 0)                               \
    ROW(MaxTessControlAtomicCounters, maxTessControlAtomicCounters, max_tess_control_atomic_counters, 0)               \
    ROW(MaxTessEvaluationAtomicCounters, maxTessEvaluationAtomicCounters, max_tess_evaluation_atomic_counters, 0)      \
    ROW(MaxGeometryAtomicCounters, maxGeometryAtomicCounters, max_geometry_atomic_counters, 0)                         \
    ROW(MaxFragmentAtomicCounters, maxFragmentAtomicCounters, max_fragment_atomic_counters, 8)                         \
    ROW(MaxCombinedAtomicCounters, maxCombinedAtomicCounters, max_combined_atomic_counters, 8)                         \
    ROW(MaxAtomicCounterBindings, maxAtomicCounterBindings, max_atomic_counter_bindings, 1)                            \
    ROW(MaxVertexAtomicCounterBuffers, maxVertexAtomicCounterBuffers, max_vertex_atomic_counter_buffers, 0)            \
    ROW(MaxTessControlAtomicCounterBuffers, maxTessControlAtomicCounterBuffers,                                        \
        max_tess_control_atomic_counter_buffers, 0)                                                                    \
    ROW(MaxTessEvaluationAtomicCounterBuffers, maxTessEvaluationAtomicCounterBuffers,                                  \
        max_tess_evaluation_atomic_counter_buffers, 0)                                                                 \
    ROW(MaxGeometryAtomicCounterBuffers, maxGeometryAtomicCounterBuffers, max_geometry_atomic_counter_buffers, 0)      \
    ROW(MaxFragmentAtomicCounterBuffers, maxFragmentAtomicCounterBuffers, max_fragment_atomic_counter_buffers, 1)      \
    ROW(MaxCombinedAtomicCounterBuffers, maxCombinedAtomicCounterBuffers, max_combined_atomic_counter_buffers, 1)      \
    ROW(MaxAtomicCounterBufferSize, maxAtomicCounterBufferSize, max_atomic_counter_buffer_size, 16384)                 \
    ROW(MaxTransformFeedbackBuffers, maxTransformFeedbackBuffers, max_transform_feedback_buffers, 4)                   \
    ROW(MaxTransformFeedbackInterleavedComponents, maxTransformFeedbackInterleavedComponents,                          \
        max_transform_feedback_interleaved_components, 64)                                                             \
    ROW(MaxCullDistances, maxCullDistances, max_cull_distances, 8)                                                     \
    ROW(MaxCombinedClipAndCullDistances, maxCombinedClipAndCullDistances, max_combined_clip_and_cull_distances, 8)     \
    ROW(MaxSamples, maxSamples, max_samples, 4)                                                                        \
    ROW(MaxMeshOutputVerticesNV, maxMeshOutputVerticesNV, max_mesh_output_vertices_nv, 256)                            \
    ROW(MaxMeshOutputPrimitivesNV, maxMeshOutputPrimitivesNV, max_mesh_output_primitives_nv, 512)                      \
    ROW(MaxMeshWorkGroupSizeX_NV, maxMeshWorkGroupSizeX_NV, max_mesh_work_group_size_x_nv, 32)                         \
    ROW(MaxMeshWorkGroupSizeY_NV, maxMeshWorkGroupSizeY_NV, max_mesh_work_group_size_y_nv, 1)                          \
    ROW(MaxMeshWorkGroupSizeZ_NV, maxMeshWorkGroupSizeZ_NV, max_mesh_work_group_size_z_nv, 1)                          \
    ROW(MaxTaskWorkGroupSizeX_NV, maxTaskWorkGroupSizeX_NV, max_task_work_group_size_x_nv, 32)                         \
    ROW(MaxTaskWorkGroupSizeY_NV, maxTaskWorkGroupSizeY_NV, max_task_work_group_size_y_nv, 1)                          \
    ROW(MaxTaskWorkGroupSizeZ_NV, maxTaskWorkGroupSizeZ_NV, max_task_work_group_size_z_nv, 1)                          \
    ROW(MaxMeshViewCountNV, maxMeshViewCountNV, max_mesh_view_count_nv, 4)                                             \
    ROW(MaxMeshOutputVerticesEXT, maxMeshOutputVerticesEXT, max_mesh_output_vertices_ext, 256)                         \
    ROW(MaxMeshOutputPrimitivesEXT, maxMeshOutputPrimitivesEXT, max_mesh_output_primitives_ext, 256)                   \
    ROW(MaxMeshWorkGroupSizeX_EXT, maxMeshWorkGroupSizeX_EXT, max_mesh_work_group_size_x_ext, 128)                     \
    ROW(MaxMeshWorkGroupSizeY_EXT, maxMeshWorkGroupSizeY_EXT, max_mesh_work_group_size_y_ext, 128)                     \
    ROW(MaxMeshWorkGroupSizeZ_EXT, maxMeshWorkGroupSizeZ_EXT, max_mesh_work_group_size_z_ext, 128)                     \
    ROW(MaxTaskWorkGroupSizeX_EXT, maxTaskWorkGroupSizeX_EXT, max_task_work_group_size_x_ext, 128)                     \
    ROW(MaxTaskWorkGroupSizeY_EXT, maxTaskWorkGroupSizeY_EXT, max_task_work_group_size_y_ext, 128)                     \
    ROW(MaxTaskWorkGroupSizeZ_EXT, maxTaskWorkGroupSizeZ_EXT, max_task_work_group_size_z_ext, 128)                     \
    ROW(MaxMeshViewCountEXT, maxMeshViewCountEXT, max_mesh_view_count_ext, 4)

/* The last has two names in glslang's C structure. */
#define GLSLCC_LIMIT_ROWS(ROW)                                                                                         \
    GLSLCC_LIMIT_ROWS_BUT_LAST(ROW)                                                                                    \
    ROW(MaxDualSourceDrawBuffersEXT, maxDualSourceDrawBuffersEXT, max_dual_source_draw_buffers_ext, 1)

/* What ESSL 1.00, appendix A, lets a device leave out. */
#define GLSLCC_ABILITY_ROWS(ROW)                                                                                       \
    ROW(nonInductiveForLoops, non_inductive_for_loops)                                                                 \
    ROW(whileLoops, while_loops)                                                                                       \
    ROW(doWhileLoops, do_while_loops)                                                                                  \
    ROW(generalUniformIndexing, general_uniform_indexing)                                                              \
    ROW(generalAttributeMatrixVectorIndexing, general_attribute_matrix_vector_indexing)                                \
    ROW(generalVaryingIndexing, general_varying_indexing)                                                              \
    ROW(generalSamplerIndexing, general_sampler_indexing)                                                              \
    ROW(generalVariableIndexing, general_variable_indexing)                                                            \
    ROW(generalConstantMatrixVectorIndexing, general_constant_matrix_vector_indexing)

#endif
