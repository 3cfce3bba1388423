/* Fuzzes the whole compiler. Whatever compiles must validate, and whatever does not must say why. */
#define _GNU_SOURCE
#include <spirv-tools/libspirv.h>
#include <string.h>

#include "tests/fuzz/input.h"

static spv_target_env environment_for(const glslcc_options *options)
{
    if (options->spirv_version == 10)
        return options->opengl ? SPV_ENV_OPENGL_4_5 : SPV_ENV_VULKAN_1_0;
    return options->spirv_version == 13   ? SPV_ENV_VULKAN_1_1
           : options->spirv_version == 15 ? SPV_ENV_VULKAN_1_2
                                          : SPV_ENV_VULKAN_1_3;
}

/* NULL if the module is valid. */
static spv_diagnostic validate(const glslcc_result *result, spv_target_env environment)
{
    static spv_context contexts[SPV_ENV_MAX];
    static spv_validator_options options;
    if (!contexts[environment])
        contexts[environment] = spvContextCreate(environment);
    if (!options) {
        options = spvValidatorOptionsCreate();
        spvValidatorOptionsSetScalarBlockLayout(options, true);
        spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
        spvValidatorOptionsSetAllowOffsetTextureOperand(options, true);
        spvValidatorOptionsSetFriendlyNames(options, false);
    }
    spv_diagnostic diagnostic = NULL;
    spv_const_binary_t binary = {result->words, result->word_count};
    if (spvValidateWithOptions(contexts[environment], options, &binary, &diagnostic) != SPV_SUCCESS)
        return diagnostic;
    spvDiagnosticDestroy(diagnostic);
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Input input;
    if (!read_input(&input, bytes, size))
        return 0;
    glslcc_result result = glslcc_compile("input", input.source, input.length, &input.options);
    /* With GL_EXT_spirv_intrinsics a shader spells out any instruction it likes, and answers for it. */
    bool is_ours = result.succeeded && !memmem(bytes, size, "spirv_", strlen("spirv_"));
    spv_diagnostic diagnostic = is_ours ? validate(&result, environment_for(&input.options)) : NULL;
    if (diagnostic)
        report_finding(diagnostic->error, bytes, size);
    else if (result.succeeded == has_error(&result))
        report_finding("the status and the messages disagree", bytes, size);
    spvDiagnosticDestroy(diagnostic);
    glslcc_release(&result);
    return 0;
}
