// Gets the module of a shader or of a linked stage.
#ifndef GLSLCC_SPIRV_GLSLANGTOSPV_H
#define GLSLCC_SPIRV_GLSLANGTOSPV_H

#include <cstdio>

#include "../Public/ShaderLang.h"
#include "Logger.h"

namespace glslang
{

struct SpvOptions {
    bool generateDebugInfo = false, stripDebugInfo = false;
    bool disableOptimizer = true, optimizeSize = false, optimizePerformance = false;
    bool disassemble = false, validate = false;
    bool emitNonSemanticShaderDebugInfo = false, emitNonSemanticShaderDebugSource = false;
    bool compileOnly = false, optimizerAllowExpandedIDBound = false;
    const char *compilerSignature = nullptr, *commandLineArguments = nullptr, *currentWorkingDirectory = nullptr;
};

GLSLCC_OWN inline void GetSpirvVersion(std::string &version)
{
    version = "0x00010600, Revision 1";
}

// Engines key their caches on this, so it differs from glslang's and between versions of glslcc.
GLSLCC_OWN inline int GetSpirvGeneratorVersion()
{
    glslang_version_t version;
    glslang_own_get_version(&version);
    unsigned hash = 0;
    for (const char *next = version.flavor; *next; next++)
        hash = hash * 31 + static_cast<unsigned char>(*next);
    return static_cast<int>(hash >> 2 | 1u << 30);
}

// After a failure `words` gains nothing. The reason goes to the logger, or else to the standard error.
GLSLCC_OWN inline void GlslangToSpv(const TIntermediate &intermediate, std::vector<unsigned> &words,
                                    spv::SpvBuildLogger *logger, SpvOptions *options = nullptr)
{
    const SpvOptions given = options ? *options : SpvOptions();
    glslang_spv_options_t wanted = {given.generateDebugInfo,
                                    given.stripDebugInfo,
                                    given.disableOptimizer,
                                    given.optimizeSize,
                                    given.optimizePerformance,
                                    given.disassemble,
                                    given.validate,
                                    given.emitNonSemanticShaderDebugInfo,
                                    given.emitNonSemanticShaderDebugSource,
                                    given.compileOnly,
                                    given.optimizerAllowExpandedIDBound,
                                    given.compilerSignature,
                                    given.commandLineArguments,
                                    given.currentWorkingDirectory};
    glslcc::ProgramPointer alone(intermediate.program ? nullptr : glslcc::created(glslang_own_program_create()),
                                 glslang_own_program_delete);
    if (alone)
        glslang_own_program_add_shader(alone.get(), intermediate.shader);
    glslang_program_t *program = alone ? alone.get() : intermediate.program;
    glslang_own_program_SPIRV_generate_with_options(program, static_cast<glslang_stage_t>(intermediate.stage), &wanted);
    const unsigned *first = glslang_own_program_SPIRV_get_ptr(program);
    words.insert(words.end(), first, first + glslang_own_program_SPIRV_get_size(program));
    const char *messages = glslang_own_program_SPIRV_get_messages(program);
    if (messages && logger)
        logger->append(messages);
    else if (messages)
        std::fputs(messages, stderr);
}

GLSLCC_OWN inline void GlslangToSpv(const TIntermediate &intermediate, std::vector<unsigned> &words,
                                    SpvOptions *options = nullptr)
{
    GlslangToSpv(intermediate, words, nullptr, options);
}

GLSLCC_OWN inline bool OutputSpvBin(const std::vector<unsigned> &words, const char *path)
{
    std::FILE *file = std::fopen(path, "wb");
    if (!file)
        return false;
    bool written = std::fwrite(words.data(), sizeof(unsigned), words.size(), file) == words.size();
    return std::fclose(file) == 0 && written;
}

// C source. Without a name for the array, it is only the list of words.
GLSLCC_OWN inline bool OutputSpvHex(const std::vector<unsigned> &words, const char *path, const char *name)
{
    std::FILE *file = std::fopen(path, "w");
    if (!file)
        return false;
    std::fputs("\t// glslcc " GLSLCC_VERSION "\n", file);
    if (name)
        std::fprintf(file, "#pragma once\nconst uint32_t %s[] = {\n", name);
    for (size_t i = 0; i < words.size(); i++) {
        const bool isLast = i + 1 == words.size();
        std::fprintf(file, "%s0x%08x%s%s", i % 8 ? "" : "\t", words[i], isLast ? "" : ",",
                     isLast || i % 8 == 7 ? "\n" : "");
    }
    if (name)
        std::fputs("};\n", file);
    bool written = !std::ferror(file);
    return std::fclose(file) == 0 && written;
}

} // namespace glslang

// A constructor of our own would keep C++20 from initialising the structure by its members' names.
GLSLCC_HIDE_CONSTRUCTOR("N7glslang10SpvOptions")

#endif
