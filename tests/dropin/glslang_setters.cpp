// What each setter does to the module, before and after the parse. The test runs with the real library too, and both
// must print the same.
#include <functional>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <iostream>

#include "module_facts.h"

using namespace glslang;
using Setter = std::function<void(TShader &)>;

static const int vulkan = EShMsgSpvRules | EShMsgVulkanRules;
static const char *const resources = R"(#version 450
layout(set = 1, binding = 2) uniform U { float f; vec3 v; } u;
layout(binding = 1) buffer B { vec4 x; } b;
layout(binding = 3) uniform texture2D t;
layout(binding = 4) uniform sampler s;
layout(binding = 5) uniform sampler2D c;
layout(binding = 6, r32f) uniform image2D i;
layout(location = 1) in vec2 a;
void main() { gl_Position = u.f + b.x + texture(sampler2D(t, s), a) + texture(c, a) + imageLoad(i, ivec2(0)); }
)";

static void run(const char *title, const char *text, int messages, const Setter &before, const Setter &after = nullptr)
{
    TShader shader(EShLangVertex);
    TProgram program;
    shader.setStrings(&text, 1);
    if (before)
        before(shader);
    const bool parsed = shader.parse(GetDefaultResources(), 100, false, EShMessages(messages));
    if (after)
        after(shader);
    program.addShader(&shader);
    std::vector<unsigned> words;
    if (parsed && program.link(EShMessages(messages)) && program.mapIO())
        GlslangToSpv(*program.getIntermediate(EShLangVertex), words);
    std::cout << title << ": " << moduleFacts(words.data(), words.size()) << std::endl;
}

#define SETTER(...) [&](TShader &shader) { __VA_ARGS__; }
#define AT_EITHER_TIME(...)                                                                                            \
    run("before: " #__VA_ARGS__, resources, vulkan, SETTER(__VA_ARGS__));                                              \
    run("after: " #__VA_ARGS__, resources, vulkan, nullptr, SETTER(__VA_ARGS__))

static void test_setters()
{
    AT_EITHER_TIME(shader.setEntryPoint("other"));
    AT_EITHER_TIME(shader.setEntryPoint("other"), shader.setSourceEntryPoint("main"));
    for (int type = 0; type < EResCount; type++) {
        AT_EITHER_TIME(shader.setShiftBinding(TResourceType(type), 30));
    }
    AT_EITHER_TIME(shader.setShiftUboBinding(5), shader.setShiftUboBinding(0));
    AT_EITHER_TIME(shader.setShiftUboBinding(5), shader.setShiftBindingForSet(EResUbo, 0, 1));
    AT_EITHER_TIME(shader.setShiftUboBinding(5), shader.setShiftBindingForSet(EResUbo, 20, 1));
    AT_EITHER_TIME(shader.setResourceSetBinding({"3"}));
    AT_EITHER_TIME(shader.setResourceSetBinding({"3"}), shader.setResourceSetBinding({}));
    run("a set that is no number", resources, vulkan, SETTER(shader.setResourceSetBinding({"x"})));
    run("the language wins over the messages", resources, vulkan | EShMsgReadHlsl,
        SETTER(shader.setEnvInput(EShSourceGlsl, EShLangVertex, EShClientVulkan, 100)));
    run("a late #version", "#define A\n#version 450\nvoid main() {}", vulkan | EShMsgRelaxedErrors, nullptr);
    run("no GL_SPIRV in the module either",
        "#version 450\n#ifdef GL_SPIRV\nlayout(location = 1) out float o;\n#endif\nvoid main() {}", 0, nullptr);
}

static void check(const char *text, int version)
{
    TShader shader(EShLangVertex);
    shader.setStrings(&text, 1);
    shader.setOverrideVersion(version);
    std::cout << "checked " << shader.parse(GetDefaultResources(), 100, false, EShMsgDefault) << std::endl;
}

static void test_checking()
{
    check("#version 150 compatibility\nint a[__VERSION__ == 450 ? 1 : -1]; vec4 f() { return gl_Vertex; }", 450);
    check("#version 150\nvec4 f() { return gl_Vertex; }", 450);
    check("#version 450\nlayout(set = 0, binding = 0) uniform sampler2D s;", 0);
    check("#version 450\nlayout(set = 1, binding = 0) uniform sampler2D s;", 0);
}

// Programs hand this text to OpenGL, which takes no name in a #line.
static void test_preprocessed_text_names_no_file()
{
    const std::string source = "#version 330" + std::string(30, '\n') + "int a = __LINE__;\n#line 5\nint b = A;";
    const char *text = source.c_str();
    TShader shader(EShLangVertex);
    TShader::ForbidIncluder includer;
    shader.setStrings(&text, 1);
    shader.setPreamble("#extension GL_ARB_gpu_shader5 : enable\n#define A 2\n");
    std::string result;
    std::cout << shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, EShMsgDefault, &result,
                                   includer);
    for (const char *part : {"\"", "GOOGLE", "31", "gpu_shader5"})
        std::cout << (result.find(part) != std::string::npos);
    std::cout << std::endl;
}

static void test_code_is_read_by_preprocess()
{
    glslang_input_t input = {};
    input.language = GLSLANG_SOURCE_GLSL;
    input.code = "#error too early\n";
    input.default_version = 110;
    input.default_profile = GLSLANG_NO_PROFILE;
    input.resource = glslang_default_resource();
    glslang_shader_t *shader = glslang_shader_create(&input);
    input.code = "void main() {}\n";
    std::cout << glslang_shader_preprocess(shader, &input);
    std::cout << glslang_shader_parse(shader, &input) << std::endl;
    glslang_shader_delete(shader);
}

int main()
{
    InitializeProcess();
    test_setters();
    test_checking();
    test_preprocessed_text_names_no_file();
    test_code_is_read_by_preprocess();
    std::cout << ProfileName(ECompatibilityProfile) << std::endl;
    FinalizeProcess();
}
