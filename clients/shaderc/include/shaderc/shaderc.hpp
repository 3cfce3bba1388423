// libshaderc's C++ interface, as glslcc implements it: classes that own the handles of shaderc.h, which describes what
// each call does. It needs C++11, and neither exceptions nor RTTI.
#ifndef SHADERC_SHADERC_HPP_
#define SHADERC_SHADERC_HPP_

#include <memory>
#include <string>
#include <vector> // programs count on it

#include "shaderc.h"

namespace shaderc
{

namespace glslcc_detail
{

struct Release {
    void operator()(shaderc_compiler_t compiler) const
    {
        shaderc_compiler_release(compiler);
    }

    void operator()(shaderc_compile_options_t options) const
    {
        shaderc_compile_options_release(options);
    }

    void operator()(shaderc_compilation_result_t result) const
    {
        shaderc_result_release(result);
    }
};

template <typename Object> using Handle = std::unique_ptr<Object, Release>;

} // namespace glslcc_detail

// A range of words or characters. It is empty by default, and after it has been moved from.
template <typename Element> class CompilationResult
{
  public:
    using element_type = Element;
    using const_iterator = const Element *;

    CompilationResult() : handle(nullptr)
    {
    }

    explicit CompilationResult(shaderc_compilation_result_t result) : handle(result)
    {
    }

    shaderc_compilation_status GetCompilationStatus() const
    {
        return handle ? shaderc_result_get_compilation_status(handle.get())
                      : shaderc_compilation_status_null_result_object;
    }

    std::string GetErrorMessage() const
    {
        return handle ? shaderc_result_get_error_message(handle.get()) : "";
    }

    size_t GetNumErrors() const
    {
        return handle ? shaderc_result_get_num_errors(handle.get()) : 0;
    }

    size_t GetNumWarnings() const
    {
        return handle ? shaderc_result_get_num_warnings(handle.get()) : 0;
    }

    const_iterator begin() const
    {
        return handle ? reinterpret_cast<const_iterator>(shaderc_result_get_bytes(handle.get())) : nullptr;
    }

    const_iterator end() const
    {
        return begin() + (handle ? shaderc_result_get_length(handle.get()) / sizeof(Element) : 0);
    }

    const_iterator cbegin() const
    {
        return begin();
    }

    const_iterator cend() const
    {
        return end();
    }

  private:
    glslcc_detail::Handle<shaderc_compilation_result> handle;
};

using SpvCompilationResult = CompilationResult<uint32_t>;
using AssemblyCompilationResult = CompilationResult<char>;
using PreprocessedSourceCompilationResult = CompilationResult<char>;

class CompileOptions
{
  public:
    class IncluderInterface
    {
      public:
        virtual shaderc_include_result *GetInclude(const char *requested, shaderc_include_type type,
                                                   const char *includer, size_t depth) = 0;
        virtual void ReleaseInclude(shaderc_include_result *answer) = 0;
        virtual ~IncluderInterface() = default;
    };

    CompileOptions() : handle(shaderc_compile_options_initialize())
    {
    }

    // The copy borrows the includer, so the original must outlive its compiles.
    CompileOptions(const CompileOptions &other) : handle(shaderc_compile_options_clone(other.handle.get()))
    {
    }

    CompileOptions(CompileOptions &&) = default;

    void AddMacroDefinition(const char *name, size_t name_length, const char *value, size_t value_length)
    {
        shaderc_compile_options_add_macro_definition(handle.get(), name, name_length, value, value_length);
    }

    void AddMacroDefinition(const std::string &name, const std::string &value)
    {
        AddMacroDefinition(name.data(), name.size(), value.data(), value.size());
    }

    void AddMacroDefinition(const std::string &name)
    {
        AddMacroDefinition(name, std::string());
    }

    void SetIncluder(std::unique_ptr<IncluderInterface> &&includer)
    {
        owned_includer = std::move(includer);
        shaderc_compile_options_set_include_callbacks(handle.get(), owned_includer ? resolve : nullptr, release,
                                                      owned_includer.get());
    }

    void SetSourceLanguage(shaderc_source_language language)
    {
        shaderc_compile_options_set_source_language(handle.get(), language);
    }

    void SetForcedVersionProfile(int version, shaderc_profile profile)
    {
        shaderc_compile_options_set_forced_version_profile(handle.get(), version, profile);
    }

    void SetLimit(shaderc_limit limit, int value)
    {
        shaderc_compile_options_set_limit(handle.get(), limit, value);
    }

    void SetVulkanRulesRelaxed(bool enable)
    {
        shaderc_compile_options_set_vulkan_rules_relaxed(handle.get(), enable);
    }

    void SetSuppressWarnings()
    {
        shaderc_compile_options_set_suppress_warnings(handle.get());
    }

    void SetWarningsAsErrors()
    {
        shaderc_compile_options_set_warnings_as_errors(handle.get());
    }

    void SetTargetEnvironment(shaderc_target_env environment, uint32_t version)
    {
        shaderc_compile_options_set_target_env(handle.get(), environment, version);
    }

    void SetTargetSpirv(shaderc_spirv_version version)
    {
        shaderc_compile_options_set_target_spirv(handle.get(), version);
    }

    void SetOptimizationLevel(shaderc_optimization_level level)
    {
        shaderc_compile_options_set_optimization_level(handle.get(), level);
    }

    void SetGenerateDebugInfo()
    {
        shaderc_compile_options_set_generate_debug_info(handle.get());
    }

    void SetMaxIdBound(uint32_t bound)
    {
        shaderc_compile_options_set_max_id_bound(handle.get(), bound);
    }

    void SetInvertY(bool enable)
    {
        shaderc_compile_options_set_invert_y(handle.get(), enable);
    }

    void SetNanClamp(bool enable)
    {
        shaderc_compile_options_set_nan_clamp(handle.get(), enable);
    }

    void SetHlslOffsets(bool enable)
    {
        shaderc_compile_options_set_hlsl_offsets(handle.get(), enable);
    }

    void SetAutoBindUniforms(bool enable)
    {
        shaderc_compile_options_set_auto_bind_uniforms(handle.get(), enable);
    }

    void SetAutoMapLocations(bool enable)
    {
        shaderc_compile_options_set_auto_map_locations(handle.get(), enable);
    }

    void SetBindingBase(shaderc_uniform_kind kind, uint32_t base)
    {
        shaderc_compile_options_set_binding_base(handle.get(), kind, base);
    }

    void SetBindingBaseForStage(shaderc_shader_kind stage, shaderc_uniform_kind kind, uint32_t base)
    {
        shaderc_compile_options_set_binding_base_for_stage(handle.get(), stage, kind, base);
    }

    void SetAutoSampledTextures(bool enable)
    {
        shaderc_compile_options_set_auto_combined_image_sampler(handle.get(), enable);
    }

    void SetPreserveBindings(bool enable)
    {
        shaderc_compile_options_set_preserve_bindings(handle.get(), enable);
    }

    void SetHlslIoMapping(bool enable)
    {
        shaderc_compile_options_set_hlsl_io_mapping(handle.get(), enable);
    }

    void SetHlslFunctionality1(bool enable)
    {
        shaderc_compile_options_set_hlsl_functionality1(handle.get(), enable);
    }

    void SetHlsl16BitTypes(bool enable)
    {
        shaderc_compile_options_set_hlsl_16bit_types(handle.get(), enable);
    }

    void SetHlslRegisterSetAndBinding(const std::string &name, const std::string &set, const std::string &binding)
    {
        shaderc_compile_options_set_hlsl_register_set_and_binding(handle.get(), name.c_str(), set.c_str(),
                                                                  binding.c_str());
    }

    void SetHlslRegisterSetAndBindingForStage(shaderc_shader_kind stage, const std::string &name,
                                              const std::string &set, const std::string &binding)
    {
        shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(handle.get(), stage, name.c_str(),
                                                                            set.c_str(), binding.c_str());
    }

  private:
    friend class Compiler;

    static shaderc_include_result *resolve(void *user, const char *requested, int type, const char *includer,
                                           size_t depth)
    {
        return static_cast<IncluderInterface *>(user)->GetInclude(requested, static_cast<shaderc_include_type>(type),
                                                                  includer, depth);
    }

    static void release(void *user, shaderc_include_result *answer)
    {
        static_cast<IncluderInterface *>(user)->ReleaseInclude(answer);
    }

    glslcc_detail::Handle<shaderc_compile_options> handle;
    std::unique_ptr<IncluderInterface> owned_includer;
};

// Each call takes its source as a pointer and a length, or as a string.
class Compiler
{
  public:
    Compiler() : handle(shaderc_compiler_initialize())
    {
    }

    bool IsValid() const
    {
        return handle != nullptr;
    }

    SpvCompilationResult CompileGlslToSpv(const char *source, size_t length, shaderc_shader_kind kind, const char *path,
                                          const char *entry_point, const CompileOptions &options) const
    {
        return SpvCompilationResult(
            shaderc_compile_into_spv(handle.get(), source, length, kind, path, entry_point, options.handle.get()));
    }

    SpvCompilationResult CompileGlslToSpv(const std::string &source, shaderc_shader_kind kind, const char *path,
                                          const char *entry_point, const CompileOptions &options) const
    {
        return SpvCompilationResult(shaderc_compile_into_spv(handle.get(), source.data(), source.size(), kind, path,
                                                             entry_point, options.handle.get()));
    }

    SpvCompilationResult CompileGlslToSpv(const char *source, size_t length, shaderc_shader_kind kind, const char *path,
                                          const CompileOptions &options) const
    {
        return SpvCompilationResult(
            shaderc_compile_into_spv(handle.get(), source, length, kind, path, "main", options.handle.get()));
    }

    SpvCompilationResult CompileGlslToSpv(const std::string &source, shaderc_shader_kind kind, const char *path,
                                          const CompileOptions &options) const
    {
        return SpvCompilationResult(shaderc_compile_into_spv(handle.get(), source.data(), source.size(), kind, path,
                                                             "main", options.handle.get()));
    }

    SpvCompilationResult CompileGlslToSpv(const char *source, size_t length, shaderc_shader_kind kind,
                                          const char *path) const
    {
        return SpvCompilationResult(
            shaderc_compile_into_spv(handle.get(), source, length, kind, path, "main", nullptr));
    }

    SpvCompilationResult CompileGlslToSpv(const std::string &source, shaderc_shader_kind kind, const char *path) const
    {
        return SpvCompilationResult(
            shaderc_compile_into_spv(handle.get(), source.data(), source.size(), kind, path, "main", nullptr));
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(const char *source, size_t length, shaderc_shader_kind kind,
                                                       const char *path, const char *entry_point,
                                                       const CompileOptions &options) const
    {
        return AssemblyCompilationResult(shaderc_compile_into_spv_assembly(handle.get(), source, length, kind, path,
                                                                           entry_point, options.handle.get()));
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string &source, shaderc_shader_kind kind,
                                                       const char *path, const char *entry_point,
                                                       const CompileOptions &options) const
    {
        return AssemblyCompilationResult(shaderc_compile_into_spv_assembly(
            handle.get(), source.data(), source.size(), kind, path, entry_point, options.handle.get()));
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(const char *source, size_t length, shaderc_shader_kind kind,
                                                       const char *path, const CompileOptions &options) const
    {
        return AssemblyCompilationResult(
            shaderc_compile_into_spv_assembly(handle.get(), source, length, kind, path, "main", options.handle.get()));
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string &source, shaderc_shader_kind kind,
                                                       const char *path, const CompileOptions &options) const
    {
        return AssemblyCompilationResult(shaderc_compile_into_spv_assembly(handle.get(), source.data(), source.size(),
                                                                           kind, path, "main", options.handle.get()));
    }

    PreprocessedSourceCompilationResult PreprocessGlsl(const char *source, size_t length, shaderc_shader_kind kind,
                                                       const char *path, const CompileOptions &options) const
    {
        return PreprocessedSourceCompilationResult(shaderc_compile_into_preprocessed_text(
            handle.get(), source, length, kind, path, "main", options.handle.get()));
    }

    PreprocessedSourceCompilationResult PreprocessGlsl(const std::string &source, shaderc_shader_kind kind,
                                                       const char *path, const CompileOptions &options) const
    {
        return PreprocessedSourceCompilationResult(shaderc_compile_into_preprocessed_text(
            handle.get(), source.data(), source.size(), kind, path, "main", options.handle.get()));
    }

    SpvCompilationResult AssembleToSpv(const char *source, size_t length, const CompileOptions &options) const
    {
        return SpvCompilationResult(shaderc_assemble_into_spv(handle.get(), source, length, options.handle.get()));
    }

    SpvCompilationResult AssembleToSpv(const std::string &source, const CompileOptions &options) const
    {
        return SpvCompilationResult(
            shaderc_assemble_into_spv(handle.get(), source.data(), source.size(), options.handle.get()));
    }

    SpvCompilationResult AssembleToSpv(const char *source, size_t length) const
    {
        return SpvCompilationResult(shaderc_assemble_into_spv(handle.get(), source, length, nullptr));
    }

    SpvCompilationResult AssembleToSpv(const std::string &source) const
    {
        return SpvCompilationResult(shaderc_assemble_into_spv(handle.get(), source.data(), source.size(), nullptr));
    }

  private:
    glslcc_detail::Handle<shaderc_compiler> handle;
};

} // namespace shaderc

#endif
