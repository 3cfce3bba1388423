// glslang's TShader and TProgram, as thin wrappers of the C interface. What would reach into glslang's tree is absent.
// The inner namespace keeps these classes apart from the real ones, should a process have both.
#ifndef GLSLCC_PUBLIC_SHADERLANG_H
#define GLSLCC_PUBLIC_SHADERLANG_H

#include <cstdio>
#include <cstring>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "../Include/ResourceLimits.h"
#include "../Include/glslcc_additions.h"
#include "../Include/glslcc_enumerations.h"

inline int ShInitialize()
{
    return glslang_initialize_process();
}

inline int ShFinalize()
{
    glslang_finalize_process();
    return 1;
}

namespace glslang
{
inline namespace glslcc
{

using Version = glslang_version_t;
using ShaderHandle = std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t *)>;
using ProgramHandle = std::unique_ptr<glslang_program_t, void (*)(glslang_program_t *)>;

inline Version GetVersion()
{
    Version version;
    glslang_get_version(&version);
    return version;
}

inline bool InitializeProcess()
{
    return glslang_initialize_process() != 0;
}

inline void FinalizeProcess()
{
    glslang_finalize_process();
}

// A constructor has no way to fail, and many engines build without exceptions.
template <typename Handle> Handle *created(Handle *handle)
{
    if (!handle)
        std::abort();
    return handle;
}

// Stands for the code of a shader, or of one stage of a program.
class TIntermediate
{
  public:
    EShLanguage getStage() const
    {
        return stage;
    }
    void setSourceFile(const char *path)
    {
        glslang_shader_set_source_file(shader, path);
    }
    // Debug information always has the text that was compiled.
    void addSourceText(const char *, size_t)
    {
    }

    EShLanguage stage;
    glslang_shader_t *shader;
    glslang_program_t *program;
};

class TShader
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

    explicit TShader(EShLanguage language)
    {
        environment.stage = static_cast<glslang_stage_t>(language);
        handle.reset(created(glslang_shader_create(&environment)));
        intermediate = {language, handle.get(), nullptr};
    }
    virtual ~TShader() = default;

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

    void setEnvInput(EShSource language, EShLanguage, EShClient dialect, int)
    {
        environment.language = static_cast<glslang_source_t>(language);
        if (!environment.client)
            environment.client = static_cast<glslang_client_t>(dialect);
    }
    void setEnvClient(EShClient client, EShTargetClientVersion version)
    {
        if (client)
            environment.client = static_cast<glslang_client_t>(client);
        environment.client_version = static_cast<glslang_target_client_version_t>(version);
    }
    void setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version)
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
        glslang_shader_set_glsl_version(handle.get(), version);
    }
    void setEntryPoint(const char *name)
    {
        glslang_shader_set_entry_point(handle.get(), name);
    }
    void setSourceEntryPoint(const char *name)
    {
        glslang_shader_set_source_entry_point(handle.get(), name);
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

    // None of these changes the module of a GLSL shader. SpvOptions chooses the debug information.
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
    void setShiftBinding(TResourceType type, unsigned base)
    {
        glslang_shader_shift_binding(handle.get(), static_cast<glslang_resource_type_t>(type), base);
    }
    void setShiftBindingForSet(TResourceType type, unsigned base, unsigned set)
    {
        glslang_shader_shift_binding_for_set(handle.get(), static_cast<glslang_resource_type_t>(type), base, set);
    }
    void setShiftSamplerBinding(unsigned base)
    {
        setShiftBinding(EResSampler, base);
    }
    void setShiftTextureBinding(unsigned base)
    {
        setShiftBinding(EResTexture, base);
    }
    void setShiftImageBinding(unsigned base)
    {
        setShiftBinding(EResImage, base);
    }
    void setShiftUboBinding(unsigned base)
    {
        setShiftBinding(EResUbo, base);
    }
    void setShiftUavBinding(unsigned base)
    {
        setShiftBinding(EResUav, base);
    }
    void setShiftCbufferBinding(unsigned base)
    {
        setShiftBinding(EResUbo, base);
    }
    void setShiftSsboBinding(unsigned base)
    {
        setShiftBinding(EResSsbo, base);
    }
    void setResourceSetBinding(const std::vector<std::string> &words)
    {
        std::vector<const char *> pointers(words.size());
        for (size_t i = 0; i < words.size(); i++)
            pointers[i] = words[i].c_str();
        glslang_shader_set_resource_set_binding(handle.get(), pointers.data(), static_cast<unsigned>(words.size()));
    }
    void setUniformLocationBase(int base)
    {
        options().first_uniform_location = static_cast<uint32_t>(base);
    }
    void addUniformLocationOverride(const char *name, int location)
    {
        glslang_shader_add_uniform_location(handle.get(), name, location);
    }

    void addBlockStorageOverride(const char *name, TBlockStorageClass backing)
    {
        if (backing != EbsNone)
            glslang_shader_add_backing(handle.get(), name, static_cast<glslcc_backing>(backing));
    }
    void setGlobalUniformBlockName(const char *name)
    {
        glslang_shader_set_default_uniform_block_name(handle.get(), name);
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
        return run(glslang_shader_parse, limits, version, profile, forced, messages, includer);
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
        if (!run(glslang_shader_preprocess, limits, version, profile, forced, messages, includer))
            return false;
        *text = glslang_shader_get_preprocessed_code(handle.get());
        return true;
    }

    const char *getInfoLog()
    {
        return glslang_shader_get_info_log(handle.get());
    }
    const char *getInfoDebugLog()
    {
        return glslang_shader_get_info_debug_log(handle.get());
    }
    EShLanguage getStage() const
    {
        return intermediate.stage;
    }
    TIntermediate *getIntermediate() const
    {
        return &intermediate;
    }

  private:
    // The library gives each answer back before it asks again.
    struct Inclusion {
        Includer *includer;
        Includer::IncludeResult *answer;
        glsl_include_result_t translation;
    };

    template <bool isLocal>
    static glsl_include_result_t *include(void *context, const char *name, const char *from, size_t depth)
    {
        Inclusion &pending = *static_cast<Inclusion *>(context);
        pending.answer = isLocal ? pending.includer->includeLocal(name, from, depth)
                                 : pending.includer->includeSystem(name, from, depth);
        if (!pending.answer)
            return nullptr;
        pending.translation = {pending.answer->headerName.c_str(), pending.answer->headerData,
                               pending.answer->headerLength};
        return &pending.translation;
    }

    static int release(void *context, glsl_include_result_t *)
    {
        Inclusion &pending = *static_cast<Inclusion *>(context);
        pending.includer->releaseInclude(pending.answer);
        return 0;
    }

    bool run(decltype(glslang_shader_parse) step, const TBuiltInResource *limits, int version, EProfile profile,
             bool forced, EShMessages messages, Includer &includer)
    {
        glslang_shader_set_strings(handle.get(), strings.texts, strings.lengths, strings.names, strings.count);
        glslang_shader_set_preamble(handle.get(), preamble);
        Inclusion inclusion = {&includer, nullptr, {}};
        glslang_input_t input = environment;
        input.resource = reinterpret_cast<const glslang_resource_t *>(limits);
        input.default_version = version;
        input.default_profile = static_cast<glslang_profile_t>(profile);
        input.force_default_version_and_profile = forced;
        input.messages = static_cast<glslang_messages_t>(messages);
        input.callbacks = {include<false>, include<true>, release};
        input.callbacks_ctx = &inclusion;
        return step(handle.get(), &input) != 0;
    }

    glslcc_options &options() const
    {
        return *glslang_shader_options(handle.get());
    }

    ShaderHandle handle{nullptr, glslang_shader_delete};
    glslang_input_t environment{};
    mutable TIntermediate intermediate{};
    const char *preamble = nullptr;
    struct {
        const char *const *texts;
        const int *lengths;
        const char *const *names;
        int count;
    } strings{};
};

class TObjectReflection
{
  public:
    TObjectReflection() = default;
    explicit TObjectReflection(const glslcc_query_entry &entry)
        : name(entry.name), offset(static_cast<int>(entry.offset)), glDefineType(static_cast<int>(entry.type)),
          size(static_cast<int>(entry.size)), index(static_cast<int>(entry.index)),
          numMembers(static_cast<int>(entry.member_count)), arrayStride(static_cast<int>(entry.stride)),
          topLevelArrayStride(static_cast<int>(entry.top_stride)), stages(static_cast<EShLanguageMask>(entry.stages)),
          binding(static_cast<int>(entry.binding))
    {
    }
    static TObjectReflection badReflection()
    {
        return {};
    }
    int getBinding() const
    {
        return binding;
    }

    std::string name;
    int offset = -1, glDefineType = -1, size = -1, index = -1, counterIndex = -1, numMembers = -1;
    int arrayStride = 0, topLevelArrayStride = 0;
    EShLanguageMask stages{};

  private:
    int binding = -1;
};

// glslcc always maps as glslang's own GLSL resolver and mapper do, so these have nothing to say.
class TIoMapResolver final
{
};
class TIoMapper final
{
};

inline TIoMapper *GetGlslIoMapper()
{
    return new TIoMapper;
}

class TProgram
{
  public:
    TProgram() = default;
    virtual ~TProgram() = default;

    void addShader(TShader *shader)
    {
        EShLanguage stage = shader->getStage();
        glslang_program_add_shader(handle.get(), shader->getIntermediate()->shader);
        shaders[stage].push_back(shader);
        intermediates[stage] = {stage, shaders[stage].front()->getIntermediate()->shader, handle.get()};
    }
    const std::list<TShader *> &getShaders(EShLanguage stage) const
    {
        return shaders[stage];
    }
    bool link(EShMessages messages)
    {
        return glslang_program_link(handle.get(), static_cast<int>(messages)) != 0;
    }
    TIoMapResolver *getGlslIoResolver(EShLanguage)
    {
        return new TIoMapResolver;
    }
    bool mapIO(TIoMapResolver * = nullptr, TIoMapper * = nullptr)
    {
        return glslang_program_map_io(handle.get()) != 0;
    }
    const char *getInfoLog()
    {
        return glslang_program_get_info_log(handle.get());
    }
    const char *getInfoDebugLog()
    {
        return glslang_program_get_info_debug_log(handle.get());
    }
    TIntermediate *getIntermediate(EShLanguage stage) const
    {
        return shaders[stage].empty() ? nullptr : &intermediates[stage];
    }

    bool buildReflection(int options = EShReflectionDefault)
    {
        const glslcc_result *result = glslang_program_query(handle.get(), static_cast<unsigned>(options));
        if (!result)
            return false;
        const glslcc_query &query = *result->query;
        uniforms = copy(query.uniforms);
        uniformBlocks = copy(query.uniform_blocks);
        bufferVariables = copy(query.buffer_variables);
        bufferBlocks = copy(query.buffer_blocks);
        inputs = copy(query.inputs);
        outputs = copy(query.outputs);
        const int atomicCounterType = 0x92DB;
        atomicCounters.clear();
        for (const TObjectReflection &uniform : uniforms)
            if (uniform.glDefineType == atomicCounterType)
                atomicCounters.push_back(uniform);
        std::memcpy(localSize, query.workgroup_size, sizeof localSize);
        reflectionText = result->query_text;
        return true;
    }
    void dumpReflection()
    {
        std::fputs(reflectionText.c_str(), stdout);
    }
    unsigned getLocalSize(int axis) const
    {
        return axis >= 0 && axis < 3 ? localSize[axis] : 0;
    }
    int getReflectionIndex(const char *name) const
    {
        for (const List *list : {&uniforms, &uniformBlocks, &bufferVariables, &bufferBlocks})
            if (find(*list, name) >= 0)
                return find(*list, name);
        return -1;
    }
    int getReflectionPipeIOIndex(const char *name, bool isInput) const
    {
        return find(isInput ? inputs : outputs, name);
    }
    int getNumUniformVariables() const
    {
        return static_cast<int>(uniforms.size());
    }
    const TObjectReflection &getUniform(int index) const
    {
        return at(uniforms, index);
    }
    int getNumUniformBlocks() const
    {
        return static_cast<int>(uniformBlocks.size());
    }
    const TObjectReflection &getUniformBlock(int index) const
    {
        return at(uniformBlocks, index);
    }
    int getNumBufferVariables() const
    {
        return static_cast<int>(bufferVariables.size());
    }
    const TObjectReflection &getBufferVariable(int index) const
    {
        return at(bufferVariables, index);
    }
    int getNumBufferBlocks() const
    {
        return static_cast<int>(bufferBlocks.size());
    }
    const TObjectReflection &getBufferBlock(int index) const
    {
        return at(bufferBlocks, index);
    }
    int getNumPipeInputs() const
    {
        return static_cast<int>(inputs.size());
    }
    const TObjectReflection &getPipeInput(int index) const
    {
        return at(inputs, index);
    }
    int getNumPipeOutputs() const
    {
        return static_cast<int>(outputs.size());
    }
    const TObjectReflection &getPipeOutput(int index) const
    {
        return at(outputs, index);
    }
    int getNumAtomicCounters() const
    {
        return static_cast<int>(atomicCounters.size());
    }
    const TObjectReflection &getAtomicCounter(int index) const
    {
        return at(atomicCounters, index);
    }

    // The older names of the same.
    int getNumLiveUniformVariables() const
    {
        return getNumUniformVariables();
    }
    int getNumLiveUniformBlocks() const
    {
        return getNumUniformBlocks();
    }
    int getNumLiveAttributes() const
    {
        return getNumPipeInputs();
    }
    int getUniformIndex(const char *name) const
    {
        return getReflectionIndex(name);
    }
    int getPipeIOIndex(const char *name, bool isInput) const
    {
        return getReflectionPipeIOIndex(name, isInput);
    }
    const char *getUniformName(int index) const
    {
        return getUniform(index).name.c_str();
    }
    int getUniformBinding(int index) const
    {
        return getUniform(index).getBinding();
    }
    EShLanguageMask getUniformStages(int index) const
    {
        return getUniform(index).stages;
    }
    int getUniformBlockIndex(int index) const
    {
        return getUniform(index).index;
    }
    int getUniformType(int index) const
    {
        return getUniform(index).glDefineType;
    }
    int getUniformBufferOffset(int index) const
    {
        return getUniform(index).offset;
    }
    int getUniformArraySize(int index) const
    {
        return getUniform(index).size;
    }
    const char *getUniformBlockName(int index) const
    {
        return getUniformBlock(index).name.c_str();
    }
    int getUniformBlockSize(int index) const
    {
        return getUniformBlock(index).size;
    }
    int getUniformBlockBinding(int index) const
    {
        return getUniformBlock(index).getBinding();
    }
    int getUniformBlockCounterIndex(int index) const
    {
        return getUniformBlock(index).counterIndex;
    }
    const char *getAttributeName(int index) const
    {
        return getPipeInput(index).name.c_str();
    }
    int getAttributeType(int index) const
    {
        return getPipeInput(index).glDefineType;
    }

  private:
    using List = std::vector<TObjectReflection>;

    static List copy(glslcc_query_list entries)
    {
        List list;
        for (size_t i = 0; i < entries.count; i++)
            list.emplace_back(*entries.items[i]);
        return list;
    }

    static int find(const List &list, const char *name)
    {
        for (size_t i = 0; i < list.size(); i++)
            if (list[i].name == name)
                return static_cast<int>(i);
        return -1;
    }

    const TObjectReflection &at(const List &list, int index) const
    {
        return static_cast<size_t>(index) < list.size() ? list[static_cast<size_t>(index)] : absent;
    }

    ProgramHandle handle{created(glslang_program_create()), glslang_program_delete};
    std::list<TShader *> shaders[EShLangCount];
    mutable TIntermediate intermediates[EShLangCount]{};
    List uniforms, uniformBlocks, bufferVariables, bufferBlocks, inputs, outputs, atomicCounters;
    TObjectReflection absent;
    uint32_t localSize[3]{};
    std::string reflectionText;
};

} // namespace glslcc
} // namespace glslang

#endif
