/* glslc, through its library: the command would spend 140 ms of each compile starting up. */
#include <shaderc/shaderc.h>

#include "tests/differential/compiler.h"

static Compiled compile_with_peer(const ShaderText *shader)
{
    static shaderc_compiler_t compiler;
    static shaderc_compile_options_t options;
    if (!compiler) {
        compiler = shaderc_compiler_initialize();
        options = shaderc_compile_options_initialize();
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    }
    Arena *arena = shader->arena;
    const char *source = shader->text;
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source, strlen(source), shaderc_compute_shader, "program.comp", "main", options);
    size_t size = shaderc_result_get_length(result);
    Compiled compiled = {NULL, size / sizeof(uint32_t),
                         arena_format(arena, "%s", shaderc_result_get_error_message(result))};
    if (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success)
        compiled.words = arena_copy(arena, shaderc_result_get_bytes(result), size);
    shaderc_result_release(result);
    return compiled;
}

const Compiler peer_compiler = {"glslc", compile_with_peer};
