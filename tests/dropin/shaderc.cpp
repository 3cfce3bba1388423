// libshaderc through its C++ header. The test runs with the real library too, which keeps it honest.
#undef NDEBUG
#include <cassert>
#include <shaderc/shaderc.hpp>

using std::string;
using Options = shaderc::CompileOptions;

static const string head = "#version 450\n", body = "void main() {}\n";
static const shaderc_shader_kind fragment = shaderc_fragment_shader;

static bool has(const string &text, const string &part)
{
    return text.find(part) != string::npos;
}

static shaderc::SpvCompilationResult compile(const string &source, const Options &options,
                                             shaderc_shader_kind kind = fragment)
{
    return shaderc::Compiler().CompileGlslToSpv(source, kind, "a.comp", options);
}

static bool compiles(const string &source, const Options &options)
{
    return compile(source, options).GetCompilationStatus() == shaderc_compilation_status_success;
}

static string assembly(const string &source, const Options &options, shaderc_shader_kind kind = fragment)
{
    auto result = shaderc::Compiler().CompileGlslToSpvAssembly(source, kind, "a.comp", "other", options);
    assert(result.GetCompilationStatus() == shaderc_compilation_status_success);
    return {result.begin(), result.end()};
}

static void test_stages()
{
    const string pragma = head + "#pragma shader_stage(vertex)\n" + body;
    assert(has(assembly(head + body, {}), "Fragment %main \"main\""));
    assert(has(assembly(pragma, {}, shaderc_glsl_infer_from_source), "OpEntryPoint Vertex"));
    assert(has(assembly(pragma, {}, shaderc_glsl_default_fragment_shader), "OpEntryPoint Vertex"));
    assert(has(assembly(head + body, {}, shaderc_glsl_default_fragment_shader), "OpEntryPoint Fragment"));
    assert(compile(head + body, {}, shaderc_glsl_infer_from_source).GetCompilationStatus() ==
           shaderc_compilation_status_invalid_stage);
    Options options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    const string ray = "#version 460\n#extension GL_EXT_ray_tracing : require\n" + body;
    assert(has(assembly(ray, options, shaderc_miss_shader), "OpEntryPoint Miss"));
    assert(has(assembly(ray, options, shaderc_glsl_default_callable_shader), "OpEntryPoint Callable"));
}

static void test_targets()
{
    Options options;
    assert(compile(head + body, options).begin()[1] == 0x10000);
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    assert(compile(head + body, options).begin()[1] == 0x10500);
    options.SetTargetSpirv(shaderc_spirv_version_1_4);
    assert(compile(head + body, options).begin()[1] == 0x10400);
    Options opengl;
    opengl.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    opengl.SetForcedVersionProfile(430, shaderc_profile_core);
    assert(compiles("int a[GL_SPIRV + __VERSION__ == 530 ? 1 : -1];" + body, opengl));
    opengl.SetTargetEnvironment(shaderc_target_env_opengl_compat, 0);
    assert(!compiles(head + body, opengl));
}

static void test_counts()
{
    const string warns = head + "#extension GL_NOBODY_has_this : enable\n" + body;
    Options strict, quiet;
    strict.SetWarningsAsErrors();
    quiet.SetSuppressWarnings();
    assert(compiles(warns, {}) && compile(warns, {}).GetNumWarnings() == 1);
    assert(!compiles(warns, strict) && compile(warns, strict).GetNumErrors() == 1);
    assert(compile(warns, quiet).GetErrorMessage().empty());
    auto failed = compile(head + "void main() { missing; }", {});
    assert(failed.GetCompilationStatus() == shaderc_compilation_status_compilation_error);
    assert(failed.begin() == failed.end() && has(failed.GetErrorMessage(), "a.comp:2:"));
}

static void test_macros_and_clones()
{
    Options first;
    first.AddMacroDefinition("N", "1");
    first.AddMacroDefinition("EMPTY");
    Options second(first);
    second.AddMacroDefinition("N", "2");
    const string source = head + "EMPTY int a[N == 1 ? 1 : -1];\n" + body;
    assert(compiles(source, first) && !compiles(source, second));
    auto text = shaderc::Compiler().PreprocessGlsl(source, fragment, "a", second);
    assert(has({text.begin(), text.end()}, "2 == 1"));
}

static void test_limits()
{
    Options options;
    options.SetLimit(shaderc_limit_max_samples, 7);
    options.SetLimit(shaderc_limit_max_draw_buffers, 2);
    options.SetLimit(shaderc_limit_max_draw_buffers, 3);
    options.SetLimit(shaderc_limit_max_compute_work_group_size_y, 5);
    assert(compiles(head + "int a[gl_MaxSamples * gl_MaxDrawBuffers * gl_MaxComputeWorkGroupSize.y == 105 ? 1 : -1];" +
                        body,
                    options));
}

static void test_bindings()
{
    const string source = head + "uniform U { vec4 v; } u; uniform sampler2D s; out vec4 c;\n"
                                 "void main() { c = u.v + texture(s, vec2(0)); }";
    Options options;
    options.SetAutoBindUniforms(true);
    options.SetAutoMapLocations(true);
    options.SetBindingBase(shaderc_uniform_kind_buffer, 5);
    options.SetBindingBaseForStage(shaderc_vertex_shader, shaderc_uniform_kind_buffer, 9);
    assert(!compiles(source, {}) && has(assembly(source, options), "%u Binding 5"));
    options.SetVulkanRulesRelaxed(true);
    assert(
        has(assembly(head + "uniform vec4 v; out vec4 c; void main() { c = v; }", options), "gl_DefaultUniformBlock"));
}

static void test_code()
{
    const string source = head + "layout(binding = 3) uniform sampler2D unused; layout(location = 0) in vec4 p;\n"
                                 "void main() { gl_Position = max(p, 0.0); }";
    Options options;
    options.SetOptimizationLevel(shaderc_optimization_level_performance);
    string plain = assembly(source, options, shaderc_vertex_shader);
    options.SetPreserveBindings(true);
    options.SetNanClamp(true);
    options.SetGenerateDebugInfo();
    string changed = assembly(source, options, shaderc_vertex_shader);
    for (const char *part : {"Binding 3", "NMax", "OpLine", "OpName"})
        assert(!has(plain, part) && has(changed, part));
}

struct Includer : Options::IncluderInterface {
    string log;
    int open = 0;

    shaderc_include_result *GetInclude(const char *requested, shaderc_include_type type, const char *includer,
                                       size_t depth) override
    {
        log += string(includer) + (type == shaderc_include_type_standard ? " <" : " \"") + requested +
               std::to_string(depth) + ";";
        open++;
        if (string(requested) == "outer")
            return new shaderc_include_result{"dir/outer and more", 9, "#include <inner>\nnot this", 17, nullptr};
        if (string(requested) == "inner")
            return new shaderc_include_result{"inner", 5, body.data(), body.size(), nullptr};
        return new shaderc_include_result{"", 0, "no luck here", 7, nullptr};
    }

    void ReleaseInclude(shaderc_include_result *result) override
    {
        open--;
        delete result;
    }
};

static void test_includes()
{
    Options options;
    auto *includer = new Includer;
    options.SetIncluder(std::unique_ptr<Includer>(includer));
    assert(compiles(head + "#include \"outer\"\n", options));
    assert(has(includer->log, "a.comp \"outer1;dir/outer <inner2;") && !includer->open);
    string message = compile(head + "#include <absent>\n", options).GetErrorMessage();
    assert(has(message, "no luck") && !has(message, "luck here") && !includer->open);
    assert(!compiles(head + "#include <inner>\n", {}));
}

static void test_assembling()
{
    auto module = shaderc::Compiler().AssembleToSpv(assembly(head + body, {}));
    assert(module.GetCompilationStatus() == shaderc_compilation_status_success && *module.begin() == 0x07230203);
    auto failed = shaderc::Compiler().AssembleToSpv("OpNothing");
    assert(failed.GetCompilationStatus() == shaderc_compilation_status_invalid_assembly &&
           has(failed.GetErrorMessage(), "OpNothing"));
}

static void test_versions()
{
    int version;
    shaderc_profile profile;
    assert(shaderc_parse_version_profile("310es", &version, &profile) && version == 310 &&
           profile == shaderc_profile_es);
    assert(!shaderc_parse_version_profile("451", &version, &profile) &&
           !shaderc_parse_version_profile("450x", &version, &profile));
    unsigned spirv, revision;
    shaderc_get_spv_version(&spirv, &revision);
    assert(spirv == 0x10600 && revision);
}

static void test_moves()
{
    Options first;
    first.SetTargetSpirv(shaderc_spirv_version_1_2);
    first.SetIncluder(std::unique_ptr<Includer>(new Includer));
    const Options second(std::move(first));
    shaderc::SpvCompilationResult result;
    assert(result.GetCompilationStatus() == shaderc_compilation_status_null_result_object &&
           result.cbegin() == result.cend() && result.GetErrorMessage().empty() && !result.GetNumErrors());
    result = compile(head + "#include <inner>\n", second);
    assert(std::vector<uint32_t>(result.cbegin(), result.cend()).at(1) == 0x10200);
}

int main()
{
    test_stages();
    test_targets();
    test_counts();
    test_macros_and_clones();
    test_limits();
    test_bindings();
    test_code();
    test_includes();
    test_moves();
    test_assembling();
    test_versions();
}
