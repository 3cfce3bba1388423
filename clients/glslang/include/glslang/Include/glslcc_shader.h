// TShader, and the TIntermediate that stands for its code.
#ifndef GLSLCC_INCLUDE_GLSLCC_SHADER_H
#define GLSLCC_INCLUDE_GLSLCC_SHADER_H

#include <memory>
#include <string>
#include <vector>

#include "ResourceLimits.h"
#include "glslcc_additions.h"
#include "glslcc_enumerations.h"
#include "glslcc_symbols.h"

namespace glslang
{

// Stands for the code of a shader, or of one stage of a program.
class TIntermediate
{
  public:
    GLSLCC_OWN EShLanguage getStage() const
    {
        return stage;
    }
    GLSLCC_OWN void setSourceFile(const char *path)
    {
        glslang_shader_set_source_file(shader, path);
    }
    // Debug information always has the text that was compiled.
    GLSLCC_OWN void addSourceText(const char *, size_t)
    {
    }

    EShLanguage stage;
    glslang_shader_t *shader;
    glslang_program_t *program;
};

} // namespace glslang

namespace glslcc
{

// A constructor has no way to fail, and many engines build without exceptions.
template <typename Handle> Handle *created(Handle *handle)
{
    if (!handle)
        abort();
    return handle;
}

class ShaderBase
{
  public:
    class Includer
    {
      public:
        struct IncludeResult {
            IncludeResult(const std::string &name, const char *data, size_t length, void *user)
                : headerName(name), headerData(data), headerLength(length), userData(user)
            {
            }

            const std::string headerName;
            const char *const headerData;
            const size_t headerLength;
            void *userData;
        };

        virtual IncludeResult *includeSystem(const char *, const char *, size_t)
        {
            return nullptr;
        }
        virtual IncludeResult *includeLocal(const char *, const char *, size_t)
        {
            return nullptr;
        }
        virtual void releaseInclude(IncludeResult *) = 0;
        virtual ~Includer() = default;
    };

    class ForbidIncluder : public Includer
    {
      public:
        void releaseInclude(IncludeResult *) override
        {
        }
    };

    explicit ShaderBase(EShLanguage language)
    {
        environment.stage = static_cast<glslang_stage_t>(language);
        handle.reset(created(glslang_own_shader_create(&environment)));
        intermediate = {language, handle.get(), nullptr};
    }
    virtual ~ShaderBase() = default;

    // The strings and the preamble are read when the shader is parsed.
    void setStrings(const char *const *texts, int count)
    {
        setStringsWithLengths(texts, nullptr, count);
    }
    void setStringsWithLengths(const char *const *texts, const int *lengths, int count)
    {
        setStringsWithLengthsAndNames(texts, lengths, nullptr, count);
    }
    void setStringsWithLengthsAndNames(const char *const *texts, const int *lengths, const char *const *names,
                                       int count)
    {
        strings = {texts, lengths, names, count};
    }
    void getStrings(const char *const *&texts, int &count)
    {
        texts = strings.texts;
        count = strings.count;
    }
    void setPreamble(const char *text)
    {
        preamble = text;
    }
    void setSourceFile(const char *path)
    {
        intermediate.setSourceFile(path);
    }
    void addSourceText(const char *text, size_t length)
    {
        intermediate.addSourceText(text, length);
    }

    void setEnvInput(glslang::EShSource language, EShLanguage, glslang::EShClient dialect, int)
    {
        environment.language = static_cast<glslang_source_t>(language);
        if (!environment.client)
            environment.client = static_cast<glslang_client_t>(dialect);
    }
    void setEnvClient(glslang::EShClient client, glslang::EShTargetClientVersion version)
    {
        if (client)
            environment.client = static_cast<glslang_client_t>(client);
        environment.client_version = static_cast<glslang_target_client_version_t>(version);
    }
    void setEnvTarget(glslang::EShTargetLanguage language, glslang::EShTargetLanguageVersion version)
    {
        environment.target_language = static_cast<glslang_target_language_t>(language);
        environment.target_language_version = static_cast<glslang_target_language_version_t>(version);
    }
    void setEnvInputVulkanRulesRelaxed()
    {
        options().relaxed_vulkan = true;
    }
    bool getEnvInputVulkanRulesRelaxed() const
    {
        return options().relaxed_vulkan;
    }
    void setCompileOnly()
    {
        options().export_functions = true;
    }
    bool getCompileOnly() const
    {
        return options().export_functions;
    }
    void setOverrideVersion(int version)
    {
        glslang_own_shader_set_glsl_version(handle.get(), version);
    }
    void setEntryPoint(const char *name)
    {
        glslang_own_shader_set_entry_point(handle.get(), name);
    }
    void setSourceEntryPoint(const char *name)
    {
        glslang_own_shader_set_source_entry_point(handle.get(), name);
    }

    void setInvertY(bool invert)
    {
        options().invert_y = invert;
    }
    void setNanMinMaxClamp(bool clamp)
    {
        options().nan_clamp = clamp;
    }
    void setDiscardIsTerminate(bool terminate)
    {
        options().discard_is_terminate = terminate;
    }
    void setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode)
    {
        options().combine_samplers = mode != EShTexSampTransKeep;
    }

    // None of these changes what the module of a GLSL shader does. SpvOptions chooses the debug information.
    void addProcesses(const std::vector<std::string> &)
    {
    }
    void setUniqueId(unsigned long long)
    {
    }
    void setDebugInfo(bool)
    {
    }
    void setDxPositionW(bool)
    {
    }
    void setEnhancedMsgs()
    {
    }
    void setNoStorageFormat(bool)
    {
    }

    // These bear only on HLSL, which parse refuses.
    void setHlslIoMapping(bool)
    {
    }
    void setFlattenUniformArrays(bool)
    {
    }
    void setEnvTargetHlslFunctionality1()
    {
        hasHlslFunctionality1 = true;
    }
    bool getEnvTargetHlslFunctionality1() const
    {
        return hasHlslFunctionality1;
    }

    void setAutoMapBindings(bool map)
    {
        options().auto_bind_uniforms = map;
    }
    void setAutoMapLocations(bool map)
    {
        options().auto_map_locations = map;
    }
    void setBindingsPerResourceType()
    {
        options().bindings_by_kind = true;
    }
    void setShiftBinding(glslang::TResourceType type, unsigned base)
    {
        glslang_own_shader_shift_binding(handle.get(), static_cast<glslang_resource_type_t>(type), base);
    }
    void setShiftBindingForSet(glslang::TResourceType type, unsigned base, unsigned set)
    {
        glslang_own_shader_shift_binding_for_set(handle.get(), static_cast<glslang_resource_type_t>(type), base, set);
    }
    void setShiftSamplerBinding(unsigned base)
    {
        setShiftBinding(glslang::EResSampler, base);
    }
    void setShiftTextureBinding(unsigned base)
    {
        setShiftBinding(glslang::EResTexture, base);
    }
    void setShiftImageBinding(unsigned base)
    {
        setShiftBinding(glslang::EResImage, base);
    }
    void setShiftUboBinding(unsigned base)
    {
        setShiftBinding(glslang::EResUbo, base);
    }
    void setShiftUavBinding(unsigned base)
    {
        setShiftBinding(glslang::EResUav, base);
    }
    void setShiftCbufferBinding(unsigned base)
    {
        setShiftBinding(glslang::EResUbo, base);
    }
    void setShiftSsboBinding(unsigned base)
    {
        setShiftBinding(glslang::EResSsbo, base);
    }
    void setResourceSetBinding(const std::vector<std::string> &words)
    {
        std::vector<const char *> pointers(words.size());
        for (size_t i = 0; i < words.size(); i++)
            pointers[i] = words[i].c_str();
        glslang_own_shader_set_resource_set_binding(handle.get(), pointers.data(), static_cast<unsigned>(words.size()));
    }
    void setUniformLocationBase(int base)
    {
        options().first_uniform_location = static_cast<uint32_t>(base);
    }
    void addUniformLocationOverride(const char *name, int location)
    {
        glslang_shader_add_uniform_location(handle.get(), name, location);
    }

    void addBlockStorageOverride(const char *name, glslang::TBlockStorageClass backing)
    {
        if (backing != glslang::EbsNone)
            glslang_shader_add_backing(handle.get(), name, static_cast<glslcc_backing>(backing));
    }
    void setGlobalUniformBlockName(const char *name)
    {
        glslang_own_shader_set_default_uniform_block_name(handle.get(), name);
    }
    void setGlobalUniformSet(unsigned set)
    {
        options().uniform_block.has_set = true;
        options().uniform_block.set = set;
    }
    void setGlobalUniformBinding(unsigned binding)
    {
        options().uniform_block.has_binding = true;
        options().uniform_block.binding = binding;
    }
    void setAtomicCounterBlockName(const char *name)
    {
        options().counter_block.name = glslang_shader_keep(handle.get(), name);
    }
    void setAtomicCounterBlockSet(unsigned set)
    {
        options().counter_block.has_set = true;
        options().counter_block.set = set;
    }

    bool parse(const TBuiltInResource *limits, int version, EProfile profile, bool forced, bool, EShMessages messages,
               Includer &includer)
    {
        const glslang_input_t input = prepare(limits, version, profile, forced, messages, includer);
        return glslang_own_shader_parse(handle.get(), &input) != 0;
    }
    bool parse(const TBuiltInResource *limits, int version, EProfile profile, bool forced, bool forward,
               EShMessages messages)
    {
        ForbidIncluder includer;
        return parse(limits, version, profile, forced, forward, messages, includer);
    }
    bool parse(const TBuiltInResource *limits, int version, bool forward, EShMessages messages)
    {
        return parse(limits, version, ENoProfile, false, forward, messages);
    }
    bool parse(const TBuiltInResource *limits, int version, bool forward, EShMessages messages, Includer &includer)
    {
        return parse(limits, version, ENoProfile, false, forward, messages, includer);
    }
    bool preprocess(const TBuiltInResource *limits, int version, EProfile profile, bool forced, bool,
                    EShMessages messages, std::string *text, Includer &includer)
    {
        const glslang_input_t input = prepare(limits, version, profile, forced, messages, includer);
        const char *expanded = glslang_shader_expand(handle.get(), &input);
        *text = expanded ? expanded : getInfoLog(); // after a failure, RetroArch prints this and not the log
        return expanded != nullptr;
    }

    const char *getInfoLog()
    {
        return glslang_own_shader_get_info_log(handle.get());
    }
    const char *getInfoDebugLog()
    {
        return glslang_own_shader_get_info_debug_log(handle.get());
    }
    EShLanguage getStage() const
    {
        return intermediate.stage;
    }
    glslang::TIntermediate *getIntermediate() const
    {
        return &intermediate;
    }

  private:
    struct Answer : glsl_include_result_t {
        Includer::IncludeResult *original;
    };

    template <bool isLocal>
    static glsl_include_result_t *include(void *context, const char *name, const char *from, size_t depth)
    {
        Includer &includer = *static_cast<Includer *>(context);
        Includer::IncludeResult *original =
            isLocal ? includer.includeLocal(name, from, depth) : includer.includeSystem(name, from, depth);
        if (!original)
            return nullptr;
        Answer *answer = new Answer;
        answer->header_name = original->headerName.c_str();
        answer->header_data = original->headerData;
        answer->header_length = original->headerLength;
        answer->original = original;
        return answer;
    }

    static int release(void *context, glsl_include_result_t *result)
    {
        std::unique_ptr<Answer> answer(static_cast<Answer *>(result));
        static_cast<Includer *>(context)->releaseInclude(answer->original);
        return 0;
    }

    glslang_input_t prepare(const TBuiltInResource *limits, int version, EProfile profile, bool forced,
                            EShMessages messages, Includer &includer)
    {
        glslang_shader_set_strings(handle.get(), strings.texts, strings.lengths, strings.names, strings.count);
        glslang_own_shader_set_preamble(handle.get(), preamble);
        glslang_input_t input = environment;
        input.resource = reinterpret_cast<const glslang_resource_t *>(limits);
        input.default_version = version;
        input.default_profile = static_cast<glslang_profile_t>(profile);
        input.force_default_version_and_profile = forced;
        input.messages = static_cast<glslang_messages_t>(messages);
        input.callbacks = {include<false>, include<true>, release};
        input.callbacks_ctx = &includer;
        return input;
    }

    glslcc_options &options() const
    {
        return *glslang_shader_options(handle.get());
    }

    std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t *)> handle{nullptr, glslang_own_shader_delete};
    glslang_input_t environment{};
    mutable glslang::TIntermediate intermediate{};
    const char *preamble = nullptr;
    bool hasHlslFunctionality1 = false;
    struct {
        const char *const *texts;
        const int *lengths;
        const char *const *names;
        int count;
    } strings{};
};

} // namespace glslcc

namespace glslang
{

class TShader : public glslcc::ShaderBase
{
  public:
    GLSLCC_OWN explicit TShader(EShLanguage language) : ShaderBase(language)
    {
    }
    GLSLCC_OWN ~TShader() override = default;
};

} // namespace glslang

GLSLCC_HIDE_VTABLE("N7glslang7TShaderE")

#endif
