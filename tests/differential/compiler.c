/* The four sets of options that glslcc is tested with. */
#include "tests/differential/compiler.h"

#include "driver/glslcc.h"

static Compiled compile_with(const ShaderText *shader, glslcc_options options)
{
    Arena *arena = shader->arena;
    const char *source = shader->text;
    options.stage = "compute";
    options.verify_ir = true;
    options.spirv_version = shader->vulkan_minor_version == 1 ? 13 : 15;
    glslcc_result result = glslcc_compile("program.comp", source, strlen(source), &options);
    Compiled compiled = {NULL, result.word_count, arena_format(arena, "%s", result.log)};
    if (result.succeeded)
        compiled.words = arena_copy(arena, result.words, result.word_count * sizeof *result.words);
    glslcc_release(&result);
    return compiled;
}

static Compiled compile_plainly(const ShaderText *shader)
{
    return compile_with(shader, (glslcc_options){0});
}

static Compiled compile_without_promotion(const ShaderText *shader)
{
    return compile_with(shader, (glslcc_options){.optimization = 1, .keep_variables = true});
}

static Compiled compile_optimized(const ShaderText *shader)
{
    return compile_with(shader, (glslcc_options){.optimization = 1});
}

static Compiled compile_optimized_for_debugging(const ShaderText *shader)
{
    return compile_with(shader, (glslcc_options){.optimization = 1, .debug_info = GLSLCC_DEBUG_FULL});
}

const Compiler own_compilers[OWN_COMPILER_COUNT] = {
    {"glslcc -O -gVS", compile_optimized_for_debugging},
    {"glslcc", compile_plainly},
    {"glslcc -O -fno-promote-variables", compile_without_promotion},
    {"glslcc -O", compile_optimized},
};
