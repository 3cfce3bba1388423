/* What libshaderc does with arguments that its header does not promise to take, but that programs pass. The test runs
 * with the real library too. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include <assert.h>
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "#version 450\n"
#define BODY "void main() {}\n"
#define SET(name, ...) shaderc_compile_options_set_##name(options, __VA_ARGS__)

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;
static shaderc_compilation_result_t result;

/* Compiles with a clone of the options, and then resets them. */
static shaderc_compilation_status run(__typeof__(shaderc_compile_into_spv) *step, shaderc_shader_kind kind,
                                      const char *source)
{
    shaderc_compile_options_t clone = shaderc_compile_options_clone(options);
    shaderc_compile_options_release(options);
    options = shaderc_compile_options_initialize();
    shaderc_result_release(result);
    result = step(compiler, source, strlen(source), kind, "a", "main", clone);
    shaderc_compile_options_release(clone);
    return shaderc_result_get_compilation_status(result);
}

static bool compiles(const char *source)
{
    return run(shaderc_compile_into_spv, shaderc_vertex_shader, source) == shaderc_compilation_status_success &&
           !*shaderc_result_get_error_message(result);
}

static uint32_t spirv_version(void)
{
    return compiles(HEAD BODY) ? ((const uint32_t *)shaderc_result_get_bytes(result))[1] : 0;
}

static void test_targets(void)
{
    static const uint32_t rows[][3] = {
        {shaderc_env_version_vulkan_1_2, shaderc_env_version_vulkan_1_2, shaderc_spirv_version_1_5},
        {shaderc_target_env_webgpu, 0, shaderc_spirv_version_1_0},
        {shaderc_target_env_opengl, 0, shaderc_spirv_version_1_0},
        {shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_4, shaderc_spirv_version_1_6},
        {shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3 + 240, shaderc_spirv_version_1_0},
        {shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_4 + 0x1000, shaderc_spirv_version_1_0},
        {shaderc_target_env_vulkan, shaderc_spirv_version_1_3, shaderc_spirv_version_1_0},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        SET(target_env, rows[i][0], rows[i][1]);
        assert(spirv_version() == rows[i][2]);
    }
    SET(target_env, shaderc_target_env_opengl, 0);
    SET(vulkan_rules_relaxed, true);
    assert(spirv_version());
    SET(target_spirv, 13);
    assert(!spirv_version());
}

static void test_unknown_values_are_ignored(void)
{
    SET(source_language, 2);
    SET(optimization_level, 3);
    SET(limit, 500, 1);
    SET(binding_base, 6, 1);
    SET(forced_version_profile, 460, 9);
    SET(hlsl_io_mapping, true);
    SET(hlsl_register_set_and_binding, "t0", "1", "2");
    assert(compiles(HEAD "int a[__VERSION__ == 450 ? 1 : -1];" BODY));
}

static void test_base_of_no_stage_is_for_vertices(void)
{
    const shaderc_shader_kind kinds[] = {shaderc_glsl_infer_from_source, shaderc_glsl_default_fragment_shader, 99};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        SET(binding_base_for_stage, kinds[i], shaderc_uniform_kind_buffer, 10);
        run(shaderc_compile_into_spv_assembly, shaderc_vertex_shader,
            HEAD "layout(binding = 1) uniform U { vec4 v; };" BODY);
        assert(strstr(shaderc_result_get_bytes(result), "Binding 11"));
    }
}

static void test_stages(void)
{
    assert(compiles(HEAD "#pragma shader_stage(pixel)\n" BODY));
    assert(run(shaderc_compile_into_spv, 99, HEAD BODY) == shaderc_compilation_status_invalid_stage);
    const char *const sources[] = {HEAD "#error choose\n", HEAD "int a;\n#error choose\n"};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        assert(run(shaderc_compile_into_spv, shaderc_glsl_infer_from_source, sources[i]) ==
               shaderc_compilation_status_compilation_error);
        assert(strstr(shaderc_result_get_error_message(result), "choose") &&
               shaderc_result_get_num_errors(result) == 1);
    }
}

static void test_preprocessing_has_no_warnings(void)
{
    shaderc_compile_options_set_warnings_as_errors(options);
    assert(run(shaderc_compile_into_preprocessed_text, shaderc_glsl_infer_from_source,
               HEAD "#extension GL_NOBODY_has_this : enable\n") == shaderc_compilation_status_success);
    assert(!*shaderc_result_get_error_message(result));
}

static void test_macros(void)
{
    for (int i = 0; i < 300; i++) {
        char name[16], value[16];
        int name_length = snprintf(name, sizeof name, "M%d", i % 100), length = snprintf(value, sizeof value, "%d", i);
        shaderc_compile_options_add_macro_definition(options, name, name_length, value, length);
    }
    shaderc_compile_options_add_macro_definition(options, "GL_MINE and more", 7, "12", 1);
    shaderc_compile_options_add_macro_definition(options, "EMPTY", 5, NULL, 3);
    shaderc_compile_options_add_macro_definition(options, "TWICE(x)", 8, "2 * x", 5);
    shaderc_compile_options_add_macro_definition(options, " SPACED", 7, "", 0);
    shaderc_compile_options_add_macro_definition(options, " TOO", 4, "", 0);
    assert(compiles(
        HEAD "SPACED TOO EMPTY int a[M1 == 201 && M10 == 210 && M99 == 299 && TWICE(GL_MINE) == 2 ? 1 : -1];" BODY));
}

/* Finds 'system' only as a standard name. Logs each request, and each release with a '-'. */
static shaderc_include_result *resolve(void *log, const char *requested, int type, const char *includer, size_t depth)
{
    (void)includer, (void)depth;
    bool is_found = strcmp(requested, "system") != 0 || type == shaderc_include_type_standard;
    char *text = strdup(strcmp(requested, "outer") == 0   ? "#include \"first\"\n#include \"system\"\n"
                        : strcmp(requested, "first") == 0 ? "#define MAIN " BODY
                                                          : "");
    char *name = strdup(is_found ? requested : "");
    shaderc_include_result *answer = malloc(sizeof *answer);
    *answer = (shaderc_include_result){name, strlen(name), text, strlen(text), NULL};
    sprintf(strchr(log, 0), "%s ", requested);
    return answer;
}

static void release(void *log, shaderc_include_result *answer)
{
    sprintf(strchr(log, 0), "-%s ", answer->source_name);
    free((char *)answer->source_name);
    free((char *)answer->content);
    free(answer);
}

static void test_includes(void)
{
    static char log[200];
    SET(include_callbacks, resolve, release, log);
    shaderc_compile_options_set_generate_debug_info(options); /* which needs the texts after their release */
    run(shaderc_compile_into_spv_assembly, shaderc_vertex_shader, HEAD "#include \"outer\"\nMAIN");
    assert(strstr(shaderc_result_get_bytes(result), "#define MAIN"));
    assert(strcmp(log, "outer first -first system - system -system -outer ") == 0);
}

static void test_version_texts(void)
{
    int version;
    shaderc_profile profile;
    assert(shaderc_parse_version_profile("450 core ", &version, &profile) && profile == shaderc_profile_core);
    assert(shaderc_parse_version_profile("330 ", &version, &profile) && profile == shaderc_profile_none);
    assert(!shaderc_parse_version_profile("+450", &version, &profile) &&
           !shaderc_parse_version_profile("", &version, &profile));
}

int main(void)
{
    compiler = shaderc_compiler_initialize();
    options = shaderc_compile_options_initialize();
    test_targets();
    test_unknown_values_are_ignored();
    test_base_of_no_stage_is_for_vertices();
    test_stages();
    test_preprocessing_has_no_warnings();
    test_macros();
    test_includes();
    test_version_texts();
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
}
