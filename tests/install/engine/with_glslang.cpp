// Spells glslang's headers in each way that its source tree allows.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/Logger.h>

#include "SPIRV/GlslangToSpv.h"
#include "engine.h"
#include "glslang_c_interface.h"
#if __has_include("subprojects/glslang/CMakeLists.txt")
#include "subprojects/glslang/SPIRV/GlslangToSpv.h"
#include "subprojects/glslang/glslang/Public/ShaderLang.h"
#endif

size_t compile_with_glslang(const char *source)
{
    const EShMessages rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    glslang::InitializeProcess();
    glslang::TShader shader(EShLangCompute);
    glslang::TProgram program;
    shader.setStrings(&source, 1);
    program.addShader(&shader);
    std::vector<unsigned> words;
    if (shader.parse(GetDefaultResources(), 450, false, rules) && program.link(rules))
        glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);
    return words.size();
}
