/* How a compile ended, in glslcc's stand-in for libshaderc. */
#ifndef SHADERC_STATUS_H_
#define SHADERC_STATUS_H_

typedef enum {
    shaderc_compilation_status_success,
    shaderc_compilation_status_invalid_stage, /* neither the kind nor a '#pragma shader_stage' names one */
    shaderc_compilation_status_compilation_error,
    shaderc_compilation_status_internal_error,
    shaderc_compilation_status_null_result_object, /* a C++ result that holds nothing */
    shaderc_compilation_status_invalid_assembly,
    /* glslcc never returns these. */
    shaderc_compilation_status_validation_error,
    shaderc_compilation_status_transformation_error,
    shaderc_compilation_status_configuration_error
} shaderc_compilation_status;

#endif
