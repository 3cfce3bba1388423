#define _GNU_SOURCE
#include "tests/fuzz/judge.h"

#include <spirv-tools/libspirv.h>
#include <string.h>

/* Unrolling makes large modules of small inputs, on which the validator would look like a hang. */
enum { MOST_VALIDATED_WORDS = 30000 };

unsigned vulkan_minor(const glslcc_options *options)
{
    return (options->spirv_version >= 13) + (options->spirv_version >= 15) + (options->spirv_version >= 16);
}

static spv_target_env environment_for(const glslcc_options *options)
{
    static const spv_target_env vulkan[] = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2,
                                            SPV_ENV_VULKAN_1_3};
    return options->opengl ? SPV_ENV_OPENGL_4_5 : vulkan[vulkan_minor(options)];
}

/* NULL if the module is valid. */
static spv_diagnostic validate(const glslcc_module *module, spv_target_env environment)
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
    spv_const_binary_t binary = {module->words, module->word_count};
    if (spvValidateWithOptions(contexts[environment], options, &binary, &diagnostic) != SPV_SUCCESS)
        return diagnostic;
    spvDiagnosticDestroy(diagnostic);
    return NULL;
}

bool is_valid_module(const uint32_t *words, size_t word_count, const glslcc_options *options)
{
    spv_diagnostic diagnostic =
        validate(&(glslcc_module){.words = words, .word_count = word_count}, environment_for(options));
    spvDiagnosticDestroy(diagnostic);
    return !diagnostic;
}

void judge_result(const glslcc_result *result, const glslcc_options *options, const uint8_t *bytes, size_t size)
{
    if (result->succeeded == has_error(result))
        report_finding("the status and the messages disagree", bytes, size);
    /* With GL_EXT_spirv_intrinsics a shader spells out any instruction it likes, and answers for it. */
    for (size_t i = 0; i < result->module_count && !memmem(bytes, size, "spirv_", strlen("spirv_")); i++) {
        const glslcc_module *module = &result->modules[i];
        spv_diagnostic diagnostic =
            module->word_count <= MOST_VALIDATED_WORDS ? validate(module, environment_for(options)) : NULL;
        if (diagnostic)
            report_finding(diagnostic->error, bytes, size);
        spvDiagnosticDestroy(diagnostic);
    }
}

void judge_refusal(const glslcc_result *result, const Sample *sample, const uint8_t *bytes, size_t size)
{
    if (memmem(bytes, size, "spirv_", strlen("spirv_")))
        return;
    for (size_t i = 0; i < result->diagnostic_count; i++)
        if (strncmp(result->diagnostics[i].message, "internal error", strlen("internal error")) == 0)
            report_finding(result->diagnostics[i].message, bytes, size);
    if (!sample->options.optimization)
        return;
    glslcc_options options = sample->options;
    options.optimization = GLSLCC_OPTIMIZE_NONE;
    glslcc_result plain = glslcc_compile("input", sample->source, sample->length, &options);
    if (plain.succeeded)
        report_finding("it compiles only without optimization", bytes, size);
    glslcc_release(&plain);
}
