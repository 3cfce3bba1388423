/* Prints what libshaderc says to HLSL, and to a request for assembly. */
#include <shaderc/shaderc.h>
#include <stdio.h>

static void print(shaderc_compilation_result_t result)
{
    printf("status %d: %s\n", shaderc_result_get_compilation_status(result), shaderc_result_get_error_message(result));
    shaderc_result_release(result);
}

int main(void)
{
    static const char source[] = "#version 450\nvoid main() {}";
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_clone(NULL);
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    print(shaderc_compile_into_spv(compiler, source, sizeof source - 1, shaderc_vertex_shader, "a", "main", options));
    print(shaderc_compile_into_spv_assembly(compiler, source, sizeof source - 1, shaderc_vertex_shader, "a", "main",
                                            NULL));
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
}
