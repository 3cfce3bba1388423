// The headers that only glslang's source tree or its older versions have, as the engines that vendor it include them.
#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <sstream>

#define QT_BUILD_SHADERTOOLS_LIB
#include "../../OGLCompilersDLL/InitializeDll.h"
#include "../../SPIRV/GlslangToSpv.h"
#include "../../SPIRV/SPVRemapper.h"
#include "../../StandAlone/DirStackFileIncluder.h"
#include "../../StandAlone/ResourceLimits.h"

using namespace QtShaderTools;

static std::vector<unsigned> compile(const char *text, DirStackFileIncluder &includer)
{
    const char *name = "shaders/a.comp";
    glslang::TShader shader(EShLangCompute);
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    std::vector<unsigned> words;
    if (shader.parse(&glslang::DefaultTBuiltInResource, 450, false, EShMessages(EShMsgSpvRules | EShMsgVulkanRules),
                     includer))
        glslang::GlslangToSpv(*shader.getIntermediate(), words, &options);
    return words;
}

// glslang.sh makes the files.
static void test_includer()
{
    DirStackFileIncluder includer;
    includer.pushExternalLocalDirectory("early");
    includer.pushExternalLocalDirectory("late");
    assert(!compile("#include \"inner/outer.h\"\n#include \"both.h\"\nvoid main() {}", includer).empty());
    const std::set<std::string> read = {"shaders/inner/outer.h", "shaders/inner/near.h", "shaders/far.h",
                                        "late/both.h"};
    assert(includer.getIncludedFiles() == read);
    assert(compile("#include \"near.h\"\nvoid main() {}", includer).empty());
}

static bool holds(const std::vector<unsigned> &words, const char *text)
{
    return std::string(reinterpret_cast<const char *>(words.data()), words.size() * sizeof(unsigned)).find(text) !=
           std::string::npos;
}

// glslang.sh validates the files.
static void test_remapper()
{
    DirStackFileIncluder includer;
    std::string error;
    spv::spirvbin_t remapper;
    spv::spirvbin_t::registerErrorHandler([&](const std::string &text) { error = text; });
    std::vector<unsigned> plain = compile("shared float total; void main() { total = sqrt(total); }", includer);
    std::vector<unsigned> printing =
        compile("#extension GL_EXT_debug_printf : require\nvoid main() { debugPrintfEXT(\"hello\"); }", includer);
    assert(holds(plain, "total") && holds(plain, "a.comp"));
    remapper.remap(plain, spv::spirvbin_t::STRIP);
    remapper.remap(printing, spv::spirvbin_t::STRIP);
    assert(error.empty() && !holds(plain, "total") && !holds(plain, "a.comp") && holds(printing, "hello"));
    assert(glslang::OutputSpvBin(plain, "plain.spv") && glslang::OutputSpvBin(printing, "printing.spv"));
    assert(glslang::OutputSpvHex({1, 2, 3, 4, 5, 6, 7, 8, 9}, "words.h", "words"));
    remapper.remap(plain);
    assert(error.find("only strips") != std::string::npos);
    plain.back() = 2 << 16;
    remapper.remap(plain, spv::spirvbin_t::STRIP);
    assert(error.find("not a SPIR-V module") != std::string::npos);
}

int main()
{
    assert(std::memcmp(&glslang::DefaultTBuiltInResource, GetDefaultResources(), offsetof(TBuiltInResource, limits)) ==
           0);
    test_includer();
    test_remapper();
    assert(glslang::DetachProcess());
}
