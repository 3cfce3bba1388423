/* glslang's C interface. The test runs with the real library too, which keeps it honest. */
#undef NDEBUG
#include <assert.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static glsl_include_result_t *include(void *context, const char *name, const char *includer, size_t depth)
{
    static const char text[] = "const int n = N;\n";
    static glsl_include_result_t result = {"n.h", text, sizeof text - 1};
    assert(strcmp(name, "n.h") == 0 && !*includer && depth == 1);
    ++*(int *)context;
    return &result;
}

static int release(void *context, glsl_include_result_t *result)
{
    assert(result);
    --*(int *)context;
    return 0;
}

static bool has_binding(const unsigned *words, size_t count, unsigned binding)
{
    enum { HEADER = 5, DECORATE = 4 << 16 | 71, BINDING = 33 };
    for (size_t i = HEADER; i < count; i += words[i] >> 16)
        if (words[i] == DECORATE && words[i + 2] == BINDING && words[i + 3] == binding)
            return true;
    return false;
}

static void test_compile(void)
{
    int open = 0;
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_1,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_3,
        .code = "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"n.h\"\n"
                "buffer B { int a; };\nvoid main() { a = n; }\n",
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
        .callbacks = {include, include, release},
        .callbacks_ctx = &open,
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_preamble(shader, "#define N 42\n");
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS);
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_SSBO, 7);
    assert(glslang_shader_preprocess(shader, &input) && strstr(glslang_shader_get_preprocessed_code(shader), "42"));
    assert(glslang_shader_parse(shader, &input) && !open);

    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    assert(glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT));
    assert(glslang_program_map_io(program));
    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_COMPUTE);
    const unsigned *words = glslang_program_SPIRV_get_ptr(program);
    assert(words[1] == 0x10300 && has_binding(words, glslang_program_SPIRV_get_size(program), 7));
    assert(!glslang_program_SPIRV_get_messages(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static bool parses(const glslang_resource_t *limits, const char *code)
{
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = code,
        .default_version = 100,
        .resource = limits,
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool result = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    glslang_shader_delete(shader);
    return result;
}

static void test_limits(void)
{
    char text[] = "MaxDrawBuffers 3\nwhileLoops 0\n";
    glslang_resource_t limits = *glslang_default_resource();
    assert(limits.max_draw_buffers == 32 && limits.max_dual_source_draw_buffers_ext == 1 && limits.limits.while_loops);
    glslang_decode_resource_limits(&limits, text);
    assert(limits.max_draw_buffers == 3 && !limits.limits.while_loops && limits.limits.do_while_loops);
    assert(!parses(&limits, "#version 450\nvoid main() { while (false); }\n"));
    assert(parses(&limits, "#version 450\nvoid main() { for (;;) break; }\n"));
}

static void test_changes_between_preprocess_and_parse(void)
{
    glslang_resource_t limits = *glslang_default_resource();
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .code = "#version 450\n#define WANTED 32\nint a[gl_MaxDrawBuffers == WANTED ? 1 : -1]; void main() {}\n",
        .default_version = 100,
        .resource = &limits,
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    assert(glslang_shader_preprocess(shader, &input));
    limits.max_draw_buffers = 3;
    assert(!glslang_shader_parse(shader, &input) && strstr(glslang_shader_get_preprocessed_code(shader), "32"));
    glslang_shader_delete(shader);

    shader = glslang_shader_create(&input);
    assert(glslang_shader_preprocess(shader, &input) && strstr(glslang_shader_get_preprocessed_code(shader), "32"));
    glslang_shader_set_preprocessed_code(shader, "#version 450\nvoid main() {}\n");
    assert(glslang_shader_parse(shader, &input));
    glslang_shader_delete(shader);
}

/* Prints the version of the module, or 0 if there is none. */
static void print_outcome(glslang_input_t input)
{
    input.code = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }\n";
    input.resource = glslang_default_resource();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input) &&
        glslang_program_link(program, 0))
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_VERTEX, &(glslang_spv_options_t){0});
    printf("%x\n", glslang_program_SPIRV_get_size(program) ? glslang_program_SPIRV_get_ptr(program)[1] : 0);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static void test_unusual_inputs(void)
{
    const glslang_input_t usual = {.language = GLSLANG_SOURCE_GLSL,
                                   .client = GLSLANG_CLIENT_VULKAN,
                                   .client_version = GLSLANG_TARGET_VULKAN_1_2,
                                   .target_language = GLSLANG_TARGET_SPV,
                                   .target_language_version = GLSLANG_TARGET_SPV_1_5};
    glslang_input_t inputs[] = {usual, usual, usual, usual, usual, usual, usual, usual};
    inputs[1].language = GLSLANG_SOURCE_NONE;
    inputs[2].client_version = 0;
    inputs[3].target_language_version = 0;
    inputs[4].target_language_version = (glslang_target_language_version_t)GLSLANG_TARGET_VULKAN_1_1;
    inputs[5].client = GLSLANG_CLIENT_NONE;
    inputs[5].messages = GLSLANG_MSG_VULKAN_RULES_BIT;
    inputs[6].client = GLSLANG_CLIENT_OPENGL;
    inputs[7].forward_compatible = true;
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        print_outcome(inputs[i]);
}

int main(void)
{
    assert(glslang_initialize_process());
    test_compile();
    test_limits();
    test_unusual_inputs();
    test_changes_between_preprocess_and_parse();
    glslang_finalize_process();
}
