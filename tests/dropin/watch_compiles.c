/* Preloaded ahead of a libshaderc, this prints the generator of each module that it makes, and the time taken. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <time.h>

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

shaderc_compilation_result_t shaderc_compile_into_spv(shaderc_compiler_t compiler, const char *source_text,
                                                      size_t source_text_size, shaderc_shader_kind shader_kind,
                                                      const char *input_file_name, const char *entry_point_name,
                                                      shaderc_compile_options_t additional_options)
{
    __typeof__(shaderc_compile_into_spv) *compile = dlsym(RTLD_NEXT, __func__);
    double start = milliseconds();
    shaderc_compilation_result_t result = compile(compiler, source_text, source_text_size, shader_kind, input_file_name,
                                                  entry_point_name, additional_options);
    const uint32_t *words = (const uint32_t *)shaderc_result_get_bytes(result);
    if (shaderc_result_get_length(result))
        fprintf(stderr, "compiled by %u in %.3f ms\n", words[2] >> 16, milliseconds() - start);
    return result;
}
