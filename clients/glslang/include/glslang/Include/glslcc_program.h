// TProgram and its reflection.
#ifndef GLSLCC_INCLUDE_GLSLCC_PROGRAM_H
#define GLSLCC_INCLUDE_GLSLCC_PROGRAM_H

#include <cstdio>
#include <cstring>
#include <list>

#include "glslcc_shader.h"
#include "glslcc_types.h"

namespace glslang
{

class TObjectReflection
{
  public:
    GLSLCC_OWN_VALUE_MEMBERS(TObjectReflection);
    GLSLCC_OWN explicit TObjectReflection(const glslcc_query_entry &entry)
        : name(entry.name), offset(static_cast<int>(entry.offset)), glDefineType(static_cast<int>(entry.type)),
          size(static_cast<int>(entry.size)), index(static_cast<int>(entry.index)),
          numMembers(static_cast<int>(entry.member_count)), arrayStride(static_cast<int>(entry.stride)),
          topLevelArraySize(static_cast<int>(entry.top_size)), topLevelArrayStride(static_cast<int>(entry.top_stride)),
          stages(static_cast<EShLanguageMask>(entry.stages)), binding(static_cast<int>(entry.binding)),
          declaration(entry.declaration)
    {
    }
    GLSLCC_OWN static TObjectReflection badReflection()
    {
        return {};
    }
    GLSLCC_OWN int getBinding() const
    {
        return binding;
    }
    GLSLCC_OWN void dump() const
    {
        std::printf("%s: offset %d, type %x, size %d, index %d, binding %d, stages %u", name.c_str(), offset,
                    static_cast<unsigned>(glDefineType), size, index, binding, static_cast<unsigned>(stages));
        if (numMembers != -1)
            std::printf(", numMembers %d", numMembers);
        if (arrayStride)
            std::printf(", arrayStride %d", arrayStride);
        if (topLevelArrayStride)
            std::printf(", topLevelArrayStride %d", topLevelArrayStride);
        std::printf("\n");
    }
    // Include/Types.h names what it answers with.
    GLSLCC_OWN const TType *getType() const
    {
        if (declaration && !type)
            type = std::make_shared<glslcc::StoredType>(*declaration);
        return type.get();
    }
    GLSLCC_OWN unsigned layoutLocation() const
    {
        return declaration ? getType()->getQualifier().layoutLocation
                           : glslcc::types::TQualifier::layoutLocationEnd + 0U;
    }

    std::string name;
    int offset = -1, glDefineType = -1, size = -1, index = -1, counterIndex = -1, numMembers = -1;
    int arrayStride = 0, topLevelArraySize = -1, topLevelArrayStride = 0;
    EShLanguageMask stages{};

  private:
    int binding = -1;
    const glslcc_declaration *declaration = nullptr; // belongs to the program
    mutable std::shared_ptr<glslcc::StoredType> type;
};

// glslcc always maps as glslang's own GLSL resolver and mapper do, so these have nothing to say.
class TIoMapResolver final
{
};
class TIoMapper final
{
};

GLSLCC_OWN inline TIoMapper *GetGlslIoMapper()
{
    return new TIoMapper;
}

} // namespace glslang

namespace glslcc
{

using ProgramPointer = std::unique_ptr<glslang_program_t, void (*)(glslang_program_t *)>;

class ProgramBase
{
  public:
    virtual ~ProgramBase() = default;

    void addShader(glslang::TShader *shader)
    {
        EShLanguage stage = shader->getStage();
        glslang_own_program_add_shader(handle.get(), shader->getIntermediate()->shader);
        shaders[stage].push_back(shader);
        intermediates[stage] = {stage, shaders[stage].front()->getIntermediate()->shader, handle.get()};
    }
    std::list<glslang::TShader *> &getShaders(EShLanguage stage)
    {
        return shaders[stage];
    }
    bool link(EShMessages messages)
    {
        return glslang_own_program_link(handle.get(), static_cast<int>(messages)) != 0;
    }
    glslang::TIoMapResolver *getGlslIoResolver(EShLanguage)
    {
        return new glslang::TIoMapResolver;
    }
    bool mapIO(glslang::TIoMapResolver * = nullptr, glslang::TIoMapper * = nullptr)
    {
        return glslang_own_program_map_io(handle.get()) != 0;
    }
    const char *getInfoLog()
    {
        return glslang_own_program_get_info_log(handle.get());
    }
    const char *getInfoDebugLog()
    {
        return glslang_own_program_get_info_debug_log(handle.get());
    }
    glslang::TIntermediate *getIntermediate(EShLanguage stage) const
    {
        return shaders[stage].empty() ? nullptr : &intermediates[stage];
    }

    bool buildReflection(int options = EShReflectionDefault)
    {
        const glslcc_query *result = glslang_program_query(handle.get(), static_cast<unsigned>(options));
        if (!result)
            return false;
        const glslcc_query &query = *result;
        uniforms = copy(query.uniforms);
        uniformBlocks = copy(query.uniform_blocks);
        bufferVariables = copy(query.buffer_variables);
        bufferBlocks = copy(query.buffer_blocks);
        inputs = copy(query.inputs);
        outputs = copy(query.outputs);
        const int atomicCounterType = 0x92DB;
        atomicCounters.clear();
        for (const Entry &uniform : uniforms)
            if (uniform.glDefineType == atomicCounterType && options & EShReflectionSeparateBuffers)
                atomicCounters.push_back(uniform);
        std::memcpy(localSize, query.workgroup_size, sizeof localSize);
        std::memcpy(tileShadingRate, query.tile_shading_rate, sizeof tileShadingRate);
        return true;
    }
    void dumpReflection()
    {
        glslang_program_print_query(handle.get());
    }
    unsigned getLocalSize(int axis) const
    {
        return axis >= 0 && axis < 3 ? localSize[axis] : 0;
    }
    unsigned getTileShadingRateQCOM(int axis) const
    {
        return axis >= 0 && axis < 3 ? tileShadingRate[axis] : 0;
    }
    int getReflectionIndex(const char *name) const
    {
        if (std::strncmp(name, "in ", 3) == 0)
            return find(inputs, name + 3);
        if (std::strncmp(name, "out ", 4) == 0)
            return find(outputs, name + 4);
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
    const glslang::TObjectReflection &getUniform(int index) const
    {
        return at(uniforms, index);
    }
    int getNumUniformBlocks() const
    {
        return static_cast<int>(uniformBlocks.size());
    }
    const glslang::TObjectReflection &getUniformBlock(int index) const
    {
        return at(uniformBlocks, index);
    }
    int getNumBufferVariables() const
    {
        return static_cast<int>(bufferVariables.size());
    }
    const glslang::TObjectReflection &getBufferVariable(int index) const
    {
        return at(bufferVariables, index);
    }
    int getNumBufferBlocks() const
    {
        return static_cast<int>(bufferBlocks.size());
    }
    const glslang::TObjectReflection &getBufferBlock(int index) const
    {
        return at(bufferBlocks, index);
    }
    int getNumPipeInputs() const
    {
        return static_cast<int>(inputs.size());
    }
    const glslang::TObjectReflection &getPipeInput(int index) const
    {
        return at(inputs, index);
    }
    int getNumPipeOutputs() const
    {
        return static_cast<int>(outputs.size());
    }
    const glslang::TObjectReflection &getPipeOutput(int index) const
    {
        return at(outputs, index);
    }
    int getNumAtomicCounters() const
    {
        return static_cast<int>(atomicCounters.size());
    }
    const glslang::TObjectReflection &getAtomicCounter(int index) const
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
    const glslang::TType *getUniformTType(int index) const
    {
        return getUniform(index).getType();
    }
    const glslang::TType *getUniformBlockTType(int index) const
    {
        return getUniformBlock(index).getType();
    }
    const glslang::TType *getAttributeTType(int index) const
    {
        return getPipeInput(index).getType();
    }

  private:
    // A std::vector of the class itself would have glslang's symbols.
    struct Entry : glslang::TObjectReflection {
        explicit Entry(const glslcc_query_entry &entry) : glslang::TObjectReflection(entry)
        {
        }
    };
    using List = std::vector<Entry>;

    static List copy(glslcc_query_list entries)
    {
        List list;
        list.reserve(entries.count);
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

    const glslang::TObjectReflection &at(const List &list, int index) const
    {
        return static_cast<size_t>(index) < list.size() ? list[static_cast<size_t>(index)] : absent;
    }

    ProgramPointer handle{created(glslang_own_program_create()), glslang_own_program_delete};
    std::list<glslang::TShader *> shaders[EShLangCount];
    mutable glslang::TIntermediate intermediates[EShLangCount]{};
    List uniforms, uniformBlocks, bufferVariables, bufferBlocks, inputs, outputs, atomicCounters;
    glslang::TObjectReflection absent;
    uint32_t localSize[3]{}, tileShadingRate[3]{};
};

} // namespace glslcc

namespace glslang
{

class TProgram : public glslcc::ProgramBase
{
  public:
    GLSLCC_OWN TProgram() = default;
    GLSLCC_OWN ~TProgram() override = default;
};

} // namespace glslang

GLSLCC_HIDE_VTABLE("N7glslang8TProgramE")

#endif
