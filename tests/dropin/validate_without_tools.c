/* Asks libglslang to validate a module. Without SPIRV-Tools it must give the module, and no message. */
#undef NDEBUG
#include <assert.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

int main(void)
{
    glslang_input_t input = {.stage = GLSLANG_STAGE_COMPUTE,
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_0,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_0,
                             .code = "#version 450\nvoid main() {}",
                             .resource = glslang_default_resource()};
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    bool is_linked = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input) &&
                     glslang_program_link(program, GLSLANG_MSG_DEFAULT_BIT);
    assert(is_linked);
    glslang_program_SPIRV_generate_with_options(program, input.stage, &(glslang_spv_options_t){.validate = true});
    assert(glslang_program_SPIRV_get_size(program) && !glslang_program_SPIRV_get_messages(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}
