// Compiles shaders back to back through one interface, as an engine does when it starts. The benchmark builds this
// twice: with the real libraries, and with glslcc's stand-ins.
//
//     engine shaderc|shaderc-O|glslang-c|glslang-pair ROUNDS <LIST
//
// A line of LIST has the path of a shader, or for a pair two with a tab between. For each, this prints the wall and CPU
// time of the median round, or -1 twice if the shader was refused.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <shaderc/shaderc.h>

#include "tools/bench/cost.h"

namespace
{

struct Stage {
    EShLanguage language;
    shaderc_shader_kind kind;
};

struct Shader {
    std::string path, text;
    Stage stage;
};

using Work = std::vector<Shader>;

Shader read_shader(const std::string &path)
{
    static const std::map<std::string, Stage> stages = {
        {"vert", {EShLangVertex, shaderc_vertex_shader}},
        {"frag", {EShLangFragment, shaderc_fragment_shader}},
        {"comp", {EShLangCompute, shaderc_compute_shader}},
        {"geom", {EShLangGeometry, shaderc_geometry_shader}},
        {"tesc", {EShLangTessControl, shaderc_tess_control_shader}},
        {"tese", {EShLangTessEvaluation, shaderc_tess_evaluation_shader}},
        {"mesh", {EShLangMesh, shaderc_mesh_shader}},
        {"task", {EShLangTask, shaderc_task_shader}},
        {"rgen", {EShLangRayGen, shaderc_raygen_shader}},
        {"rint", {EShLangIntersect, shaderc_intersection_shader}},
        {"rahit", {EShLangAnyHit, shaderc_anyhit_shader}},
        {"rchit", {EShLangClosestHit, shaderc_closesthit_shader}},
        {"rmiss", {EShLangMiss, shaderc_miss_shader}},
        {"rcall", {EShLangCallable, shaderc_callable_shader}},
    };
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return {path, text.str(), stages.at(path.substr(path.rfind('.') + 1))};
}

bool compile_with_shaderc(const Shader &shader, shaderc_optimization_level level)
{
    static shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_optimization_level(options, level);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, shader.text.data(), shader.text.size(), shader.stage.kind, shader.path.c_str(), "main", options);
    bool succeeded = shaderc_result_get_length(result) > 0;
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return succeeded;
}

bool compile_plain(const Work &work)
{
    return compile_with_shaderc(work[0], shaderc_optimization_level_zero);
}

bool compile_optimized(const Work &work)
{
    return compile_with_shaderc(work[0], shaderc_optimization_level_performance);
}

bool compile_with_c_interface(const Work &work)
{
    glslang_input_t input = {};
    input.language = GLSLANG_SOURCE_GLSL;
    input.stage = static_cast<glslang_stage_t>(work[0].stage.language);
    input.client = GLSLANG_CLIENT_VULKAN;
    input.client_version = GLSLANG_TARGET_VULKAN_1_2;
    input.target_language = GLSLANG_TARGET_SPV;
    input.target_language_version = GLSLANG_TARGET_SPV_1_5;
    input.code = work[0].text.c_str();
    input.default_version = 100;
    input.default_profile = GLSLANG_NO_PROFILE;
    input.resource = glslang_default_resource();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    bool succeeded = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (succeeded) {
        glslang_program_add_shader(program, shader);
        succeeded = glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT);
    }
    if (succeeded) {
        glslang_program_SPIRV_generate(program, input.stage);
        succeeded = glslang_program_SPIRV_get_size(program) > 0;
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return succeeded;
}

const EShMessages messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

bool parse(glslang::TShader &parsed, const Shader &shader)
{
    const char *text = shader.text.c_str();
    parsed.setStrings(&text, 1);
    parsed.setEnvInput(glslang::EShSourceGlsl, shader.stage.language, glslang::EShClientVulkan, 100);
    parsed.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    parsed.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
    return parsed.parse(GetDefaultResources(), 100, false, messages);
}

bool compile_pair(const Work &work)
{
    glslang::TShader first(work[0].stage.language), second(work[1].stage.language);
    glslang::TProgram program;
    if (!parse(first, work[0]) || !parse(second, work[1]))
        return false;
    program.addShader(&first);
    program.addShader(&second);
    if (!program.link(messages) || !program.buildReflection())
        return false;
    for (const Shader &shader : work) {
        std::vector<unsigned> words;
        glslang::GlslangToSpv(*program.getIntermediate(shader.stage.language), words);
        if (words.empty())
            return false;
    }
    return true;
}

double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace

int main(int count, char **arguments)
{
    const std::map<std::string, bool (*)(const Work &)> interfaces = {{"shaderc", compile_plain},
                                                                      {"shaderc-O", compile_optimized},
                                                                      {"glslang-c", compile_with_c_interface},
                                                                      {"glslang-pair", compile_pair}};
    if (count != 3 || !interfaces.count(arguments[1]))
        return 1;
    auto compile = interfaces.at(arguments[1]);
    std::vector<Work> works;
    for (std::string line; std::getline(std::cin, line);) {
        works.emplace_back();
        std::istringstream paths(line);
        for (std::string path; std::getline(paths, path, '\t');)
            works.back().push_back(read_shader(path));
    }

    // The first round is not timed: in it glslang builds its tables of built-ins.
    glslang_initialize_process();
    std::vector<bool> is_accepted(works.size());
    std::transform(works.begin(), works.end(), is_accepted.begin(), compile);
    std::vector<std::vector<double>> walls(works.size()), processors(works.size());
    for (int round = std::stoi(arguments[2]); round > 0; round--)
        for (size_t i = 0; i < works.size(); i++) {
            double processor = seconds_on(CLOCK_THREAD_CPUTIME_ID), wall = seconds_on(CLOCK_MONOTONIC);
            compile(works[i]);
            walls[i].push_back(seconds_on(CLOCK_MONOTONIC) - wall);
            processors[i].push_back(seconds_on(CLOCK_THREAD_CPUTIME_ID) - processor);
        }
    for (size_t i = 0; i < works.size(); i++)
        std::cout << (is_accepted[i] ? median(walls[i]) : -1) << ' ' << (is_accepted[i] ? median(processors[i]) : -1)
                  << '\n';
    return 0;
}
