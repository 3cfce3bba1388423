// Unusual settings that shipped programs pass. The test runs with the real library too, and both must print the same.
#include <functional>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <iostream>
#include <sstream>

using namespace glslang;
using std::string;

static const int spirv = EShMsgSpvRules, vulkan = EShMsgSpvRules | EShMsgVulkanRules;

// Keeps a stack of the open files.
struct Includer : TShader::Includer {
    IncludeResult *includeLocal(const char *name, const char *, size_t) override
    {
        const char *text = string(name) == "outer" ? "#include \"first\"\n#include \"second\"\n" : "\n";
        std::cout << "open " << name << ", ";
        return new IncludeResult(name, text, std::strlen(text), nullptr);
    }

    void releaseInclude(IncludeResult *result) override
    {
        if (result)
            std::cout << "close " << result->headerName << ", ";
        delete result;
    }
};

struct Case {
    const char *title, *text;
    int messages, version;
    EProfile profile;
    bool isForced, wantsModule;
    std::function<void(TShader &)> prepare;
};

static void run(const Case &test)
{
    TShader shader(EShLangVertex);
    Includer includer;
    shader.setStrings(&test.text, 1);
    if (test.prepare)
        test.prepare(shader);
    std::cout << test.title << ": ";
    const EShMessages messages = EShMessages(test.messages);
    bool parsed =
        shader.parse(GetDefaultResources(), test.version, test.profile, test.isForced, false, messages, includer);
    TProgram program;
    program.addShader(&shader);
    bool linked = parsed && program.link(messages) && program.mapIO();
    std::vector<unsigned> words;
    if (linked && test.wantsModule)
        GlslangToSpv(*program.getIntermediate(EShLangVertex), words);
    std::cout << "linked " << linked << ", module " << !words.empty() << std::endl;
}

static void check(const char *title, const char *text, int version = 100, EProfile profile = ENoProfile,
                  bool isForced = false)
{
    run({title, text, EShMsgDefault, version, profile, isForced, false, nullptr});
}

static void compile(const char *title, const char *text, int messages, std::function<void(TShader &)> prepare = nullptr)
{
    run({title, text, messages, 100, ENoProfile, false, true, std::move(prepare)});
}

static void test_checking_for_a_driver()
{
    check("ESSL 1.00 by default", "#ifndef GL_ES\n#error\n#endif\nattribute vec4 a; void main() { gl_Position = a; }");
    check("GLSL 1.10 by default", "void main() { gl_Position = ftransform(); }", 110);
    check("300 es", "#version 300 es\nuniform U { vec4 a; }; void main() { gl_Position = a; }");
    check("compatibility", "#version 150 compatibility\nvoid main() { gl_Position = gl_Vertex; }");
    check("forced", "#version 110\nin vec4 a; void main() { gl_Position = a; }", 330, ECoreProfile, true);
    check("no default", "#version 330\nvoid main() {}", 0);
    check("no GL_SPIRV", "#version 450\n#ifdef GL_SPIRV\n#error\n#endif\nvoid main() {}");
    check("too new a feature", "#version 100\nuint a; void main() {}");
}

static void test_targets()
{
    const char *forVulkan = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }";
    const char *forOpenGL = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID); }";
    const char *unplaced = "#version 450\nin vec4 a; uniform U { vec4 b; }; void main() { gl_Position = a + b; }";
    auto openGL = [](TShader &shader) { shader.setEnvClient(EShClientOpenGL, EShTargetOpenGL_450); };
    compile("Vulkan's rules win", forVulkan, vulkan, openGL);
    compile("Vulkan's rules alone", forVulkan, EShMsgVulkanRules);
    compile("Vulkan without SPIR-V", unplaced, EShMsgVulkanRules);
    compile("SPIR-V's rules alone", forOpenGL, spirv);
    compile("SPIR-V wants locations", unplaced, spirv);
    compile("a module without a target", unplaced, EShMsgDefault);
    compile("OpenGL without a target", unplaced, EShMsgDefault, openGL);
    compile("a module of ESSL 1.00",
            "uniform sampler2D s; uniform vec2 u; attribute vec2 a; varying vec4 v;\n"
            "void main() { v = texture2D(s, a + u); }",
            EShMsgDefault);
    compile("a module of 1.30", "#version 130\nvoid main() { gl_Position = vec4(gl_VertexID); }", EShMsgDefault);
    compile("relaxed OpenGL", forOpenGL, spirv, [](TShader &shader) { shader.setEnvInputVulkanRulesRelaxed(); });
    compile("Vulkan's dialect for OpenGL", forVulkan, spirv, [&](TShader &shader) {
        shader.setEnvInput(EShSourceGlsl, EShLangVertex, EShClientVulkan, 100);
        openGL(shader);
    });
    for (unsigned version : {100U, 450U, 1U << 22 | 2U << 12 | 131U, 1U << 22 | 5U << 12})
        compile("an odd version of Vulkan", forVulkan, vulkan,
                [=](TShader &shader) { shader.setEnvClient(EShClientVulkan, EShTargetClientVersion(version)); });
    compile("SPIR-V 0", forVulkan, vulkan,
            [](TShader &shader) { shader.setEnvTarget(EShTargetSpv, EShTargetLanguageVersion(0)); });
}

static void test_setters()
{
    const char *plain = "#version 450\nlayout(binding = 0) uniform U { vec4 b; }; void main() { gl_Position = b; }";
    compile("override", "#version 310 es\n#if __VERSION__ != 320 || !GL_ES\n#error\n#endif\nvoid main() {}", vulkan,
            [](TShader &shader) { shader.setOverrideVersion(320); });
    compile("empty names", plain, vulkan, [](TShader &shader) {
        shader.setPreamble("");
        shader.setSourceEntryPoint("");
        shader.setResourceSetBinding({});
    });
    compile("an entry point alone", plain, vulkan, [](TShader &shader) { shader.setEntryPoint("other"); });
    compile("registers", plain, vulkan, [](TShader &shader) { shader.setResourceSetBinding({"t0", "1", "2"}); });
    compile("a backing without the relaxed rules", plain, vulkan,
            [](TShader &shader) { shader.addBlockStorageOverride("V", EbsStorageBuffer); });
    compile("a length with the zero", plain, vulkan, [&](TShader &shader) {
        static const int length = int(std::strlen(plain) + 1);
        shader.setStringsWithLengths(&plain, &length, 1);
    });
    const char *nested = "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"outer\"\n"
                         "#include \"last\"\nvoid main() {}";
    compile("includes", nested, vulkan);
    compile("includes without a target", nested, EShMsgDefault);
}

static void test_reflection_for_a_driver()
{
    const char *text = "#version 330\nlayout(location = 3) in vec4 a; in vec4 b; out vec4 c; uniform sampler2D s;\n"
                       "uniform U { vec4 u; }; uniform float f; void main() { c = texture(s, a.xy) + b + u * f; }";
    TShader shader(EShLangVertex);
    TProgram program, empty;
    shader.setStrings(&text, 1);
    program.addShader(&shader);
    std::cout << empty.link(EShMsgDefault) << shader.parse(GetDefaultResources(), 100, false, EShMsgRelaxedErrors);
    std::cout << program.link(EShMsgDefault);
    std::cout << program.buildReflection(EShReflectionIntermediateIO | EShReflectionUnwrapIOBlocks);
    for (const char *name : {"b", "in b", "out c", "f", "U"})
        std::cout << ' ' << program.getReflectionIndex(name);
    std::cout << ' ' << program.getPipeInput(0).layoutLocation() << ' ' << program.getPipeInput(1).layoutLocation();
    std::cout << ' ' << StageName(EShLangAnyHit) << std::endl;
    program.dumpReflection();
}

// The stand-in passes on only some limits, and leaves the others to the library's defaults.
static void test_each_default_limit()
{
    std::istringstream limits(GetDefaultTBuiltInResourceString());
    for (string name, value; limits >> name >> value;) {
        if (name[0] != 'M' || name.find("NV") != string::npos || name.find("EXT") != string::npos)
            continue;
        const string constant =
            name.back() >= 'a' ? name : name.substr(0, name.size() - 1) + '.' + char(name.back() + 32);
        for (const char *version : {"460 compatibility", "310 es"}) {
            std::ostringstream source;
            source << "#version " << version << "\nint a[gl_" << constant << " == " << value << " ? 1 : -1];";
            const string text = source.str();
            const char *start = text.c_str();
            TShader shader(EShLangCompute);
            shader.setStrings(&start, 1);
            if (shader.parse(GetDefaultResources(), 100, false, EShMsgDefault)) {
                std::cout << name << ' ';
                break;
            }
        }
    }
}

int main()
{
    InitializeProcess();
    test_checking_for_a_driver();
    test_targets();
    test_setters();
    test_reflection_for_a_driver();
    test_each_default_limit();
    FinalizeProcess();
}
