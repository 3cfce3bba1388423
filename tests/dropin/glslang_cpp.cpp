// glslang's C++ interface. The test runs with the real library too, and both must print the same.
#undef NDEBUG
#include <cassert>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/SPIRV/disassemble.h>
#include <glslang/build_info.h>
#include <sstream>

using namespace glslang;
using std::string;
using Words = std::vector<unsigned>;

static const EShMessages rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);

struct Shader : TShader {
    const char *text;

    Shader(EShLanguage language, const char *source) : TShader(language), text(source)
    {
        setStrings(&text, 1);
        setEnvInput(EShSourceGlsl, language, EShClientVulkan, 100);
        setEnvClient(EShClientVulkan, EShTargetVulkan_1_1);
        setEnvTarget(EShTargetSpv, EShTargetSpv_1_3);
    }

    bool parses()
    {
        return parse(GetDefaultResources(), 450, false, rules);
    }
};

static bool has(const string &text, const string &part)
{
    return text.find(part) != string::npos;
}

static Words module_of(const TIntermediate *intermediate, SpvOptions options = {})
{
    Words words;
    spv::SpvBuildLogger logger;
    GlslangToSpv(*intermediate, words, &logger, &options);
    assert(logger.getAllMessages().empty() && words.at(0) == 0x07230203);
    return words;
}

static string bytes_of(const Words &words)
{
    return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(unsigned)};
}

static void test_strings()
{
    const char *texts[] = {"#version 450\nnot this", "void main() {\n", "\nmissing; }"}, *names[] = {"a", "b", "c"};
    const int lengths[] = {13, -1, -1};
    Shader numbered(EShLangVertex, ""), named(EShLangVertex, "");
    numbered.setStringsWithLengths(texts, lengths, 3);
    named.setStringsWithLengthsAndNames(texts, lengths, names, 3);
    assert(!numbered.parses() && has(numbered.getInfoLog(), "ERROR: 2:2: "));
    assert(!named.parses() && has(named.getInfoLog(), "ERROR: c:2: "));
}

static void test_shader_alone()
{
    Shader shader(EShLangCompute, "int a[gl_MaxDrawBuffers == three ? 1 : -1]; void main() {}");
    TBuiltInResource limits = *GetDefaultResources();
    limits.maxDrawBuffers = 3;
    shader.setPreamble("const int three = 3;\n");
    shader.setEntryPoint("start");
    shader.setSourceEntryPoint("main");
    assert(shader.parse(&limits, 450, false, rules));
    Words words = module_of(shader.getIntermediate());
    std::ostringstream assembly;
    spv::Disassemble(assembly, words);
    assert(words[1] == 0x10300 && has(assembly.str(), "EntryPoint GLCompute") && has(assembly.str(), "\"start\""));
}

struct Includer : TShader::Includer {
    string log;

    IncludeResult *includeLocal(const char *name, const char *from, size_t depth) override
    {
        log += string(from) + " local " + name + std::to_string(depth) + ";";
        return string(name) == "outer" ? new IncludeResult("dir/outer", "#include \"inner\"\n", 17, this) : nullptr;
    }

    IncludeResult *includeSystem(const char *name, const char *from, size_t depth) override
    {
        log += string(from) + " system " + name + std::to_string(depth) + ";";
        return new IncludeResult(name, "void included() {}\n", 19, this);
    }

    void releaseInclude(IncludeResult *result) override
    {
        delete result;
    }
};

static void test_includes_and_module_options()
{
    Shader shader(EShLangFragment, "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
                                   "#include \"outer\"\nlayout(location = 0) out vec4 colour;\n"
                                   "void main() { included(); colour = vec4(1); }");
    {
        Includer includer;
        assert(shader.parse(GetDefaultResources(), 100, false, rules, includer));
        std::cout << includer.log << std::endl;
    }
    TProgram program;
    program.addShader(&shader);
    assert(program.link(rules) && !program.getIntermediate(EShLangVertex));
    SpvOptions stripped, debug;
    stripped.stripDebugInfo = stripped.validate = true;
    debug.generateDebugInfo = debug.emitNonSemanticShaderDebugInfo = true;
    const TIntermediate *stage = program.getIntermediate(EShLangFragment);
    assert(has(bytes_of(module_of(stage)), "colour") && !has(bytes_of(module_of(stage, stripped)), "colour"));
    assert(has(bytes_of(module_of(stage, debug)), "NonSemantic.Shader.DebugInfo"));
}

static void test_sources_of_a_stage()
{
    Shader caller(EShLangCompute, "void other(); void main() { other(); }"), callee(EShLangCompute, "void NAME() {}");
    Shader lonely(EShLangCompute, caller.text);
    callee.setPreamble("#define NAME other\n");
    assert(caller.parses() && callee.parses() && lonely.parses());
    TProgram whole, half;
    whole.addShader(&caller);
    whole.addShader(&callee);
    half.addShader(&lonely);
    assert(whole.link(rules) && has(bytes_of(module_of(whole.getIntermediate(EShLangCompute))), "other"));
    assert(!half.link(rules) && has(half.getInfoLog(), "other"));
}

static void test_pipeline_and_reflection()
{
    Shader vertex(EShLangVertex, "uniform Camera { float near; mat4 view; }; in vec4 position; out vec2 uv;\n"
                                 "void main() { gl_Position = view * position; uv = position.xy; }");
    Shader fragment(EShLangFragment, "uniform sampler2D albedo; in vec2 uv; out vec4 colour;\n"
                                     "void main() { colour = texture(albedo, uv); }");
    TProgram program;
    vertex.setShiftUboBinding(4);
    fragment.setShiftBinding(EResCombinedSampler, 9);
    fragment.setEntryPoint("shade");
    fragment.setSourceEntryPoint("main");
    for (Shader *shader : {&vertex, &fragment}) {
        shader->setAutoMapBindings(true);
        shader->setAutoMapLocations(true);
        assert(shader->parses());
        program.addShader(shader);
    }
    assert(program.link(rules) && program.mapIO() && program.buildReflection());
    assert(program.getUniform(program.getReflectionIndex("view")).offset == 16 &&
           program.getUniformBlockBinding(0) == 4);
    assert(program.getUniformBinding(program.getUniformIndex("albedo")) == 9 && program.getUniform(99).offset == -1);
    assert(program.getNumPipeInputs() == 1 && program.getPipeOutput(0).name == "colour");
    program.dumpReflection();
    assert(!has(bytes_of(module_of(program.getIntermediate(EShLangVertex))), "shade"));
    assert(has(bytes_of(module_of(program.getIntermediate(EShLangFragment))), "shade"));
}

static void test_relaxed_rules()
{
    Shader shader(EShLangCompute,
                  "layout(local_size_y = 8) in; uniform int loose; shared int s; void main() { s = loose; }");
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setGlobalUniformBlockName("Globals");
    shader.setGlobalUniformSet(1);
    shader.setGlobalUniformBinding(6);
    TProgram program;
    program.addShader(&shader);
    assert(shader.parses() && program.link(rules) && program.buildReflection());
    assert(program.getUniformBlock(0).name == "Globals" && program.getUniformBlock(0).getBinding() == 6);
    assert(program.getLocalSize(1) == 8);
}

static void test_a_shader_in_two_programs()
{
    Shader vertex(EShLangVertex, "layout(location = 0) out float x; void main() { x = 1; }");
    Shader fragment(EShLangFragment, "layout(location = 0) in float x; void main() {}");
    Shader unplaced(EShLangFragment, "in float x; void main() {}");
    fragment.setEnvTarget(EShTargetSpv, EShTargetSpv_1_0);
    assert(vertex.parses() && fragment.parses() && !unplaced.parses());
    TProgram programs[2];
    for (TProgram &program : programs) {
        program.addShader(&vertex);
        program.addShader(&fragment);
        assert(program.link(rules));
    }
    for (TProgram &program : programs)
        assert(module_of(program.getIntermediate(EShLangVertex))[1] == 0x10300 &&
               module_of(program.getIntermediate(EShLangFragment))[1] == 0x10000);
}

#ifdef GLSLANG_IS_GLSLCC
// glslang needs these settings before the link, and the shader for as long as the program.
static void test_settings_after_the_link()
{
    TProgram program;
    {
        Shader shader(EShLangCompute, "layout(binding = 1) buffer Data { int x; }; void main() { x = 1; }");
        program.addShader(&shader);
        assert(shader.parses() && program.link(rules));
        shader.setShiftSsboBinding(4);
        shader.setSourceFile("late.comp");
    }
    assert(program.mapIO() && program.buildReflection() && program.getUniformBlockBinding(0) == 5);
    SpvOptions debug;
    debug.generateDebugInfo = true;
    assert(has(bytes_of(module_of(program.getIntermediate(EShLangCompute), debug)), "late.comp"));
}

static void test_refusals()
{
    Shader hlsl(EShLangVertex, "void main() {}"), unfinished(EShLangVertex, "void other() {}");
    hlsl.setEnvInput(EShSourceHlsl, EShLangVertex, EShClientVulkan, 100);
    assert(!hlsl.parses() && has(hlsl.getInfoLog(), "HLSL") && unfinished.parses());
    Words words;
    spv::SpvBuildLogger logger;
    GlslangToSpv(*unfinished.getIntermediate(), words, &logger);
    assert(words.empty() && has(logger.getAllMessages(), "main"));
}
#endif

int main()
{
    assert(InitializeProcess());
    std::cout << GetDefaultTBuiltInResourceString() << sizeof(TBuiltInResource) << std::endl;
    test_strings();
    test_shader_alone();
    test_includes_and_module_options();
    test_sources_of_a_stage();
    test_pipeline_and_reflection();
    test_relaxed_rules();
    test_a_shader_in_two_programs();
#ifdef GLSLANG_IS_GLSLCC
    test_settings_after_the_link();
    test_refusals();
#endif
    FinalizeProcess();
}
