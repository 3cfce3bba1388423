// A program written for glslang's source tree: it includes private headers, and names the target but no client.
#undef NDEBUG
#include <cassert>
#include <sstream>

#include "SPIRV/GlslangToSpv.h"
#include "SPIRV/disassemble.h"
#include "SPIRV/doc.h"
#include "glslang/Include/InfoSink.h"
#include "glslang/Include/ShHandle.h"
#include "glslang/MachineIndependent/localintermediate.h"
#include "glslang/Public/ResourceLimits.h"

int main()
{
    const char *text = "#version 450\nlayout(push_constant) uniform P { int count; }; shared int total;\n"
                       "void main() { total = count; }";
    const EShMessages rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    assert(glslang::InitializeProcess());
    spv::Parameterize();

    glslang::TShader shader(EShLangCompute);
    glslang::TProgram program;
    shader.setStrings(&text, 1);
    shader.setEnvTarget(glslang::EshTargetSpv, glslang::EShTargetSpv_1_5);
    program.addShader(&shader);
    assert(shader.parse(GetDefaultResources(), 110, false, rules) && program.link(rules));

    std::vector<unsigned> words;
    std::ostringstream assembly;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);
    spv::Disassemble(assembly, words);
    assert(words.at(1) == 0x10500 && assembly.str().find("PushConstant") != std::string::npos);
}
