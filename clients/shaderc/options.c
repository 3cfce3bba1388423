/* The setters of shaderc_compile_options_t. Shipped programs pass values that no enumeration has, so each setter does
 * with those what shaderc does: it ignores them, or takes the default. */
#include "clients/shaderc/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROFILE_COUNT = shaderc_profile_es + 1 };

static const char profiles[PROFILE_COUNT][16] = {"", "core", "compatibility", "es"};

/* Each stage has two values of shaderc_shader_kind: one that forces it, and one that yields to the source's pragma. */
#define KINDS(stage) shaderc_##stage##_shader, shaderc_glsl_default_##stage##_shader
static const struct {
    char name[8];
    shaderc_shader_kind forced, by_default;
} stages[STAGE_COUNT] = {
    {"vert", KINDS(vertex)},   {"frag", KINDS(fragment)},     {"comp", KINDS(compute)},
    {"geom", KINDS(geometry)}, {"tesc", KINDS(tess_control)}, {"tese", KINDS(tess_evaluation)},
    {"rgen", KINDS(raygen)},   {"rahit", KINDS(anyhit)},      {"rchit", KINDS(closesthit)},
    {"rmiss", KINDS(miss)},    {"rint", KINDS(intersection)}, {"rcall", KINDS(callable)},
    {"task", KINDS(task)},     {"mesh", KINDS(mesh)},
};

void choose_stage(glslcc_options *options, shaderc_shader_kind kind)
{
    options->stage_is_default = true;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (kind == stages[i].forced || kind == stages[i].by_default) {
            options->stage = stages[i].name;
            options->stage_is_default = kind == stages[i].by_default;
        }
}

#define CALL(setter) "call shaderc_compile_options_set_" #setter

static const glslcc_advice advice[] = {
    {"spirv_version", CALL(target_env) " for Vulkan 1.$V, or shaderc_compile_options_set_target_spirv for 1.$S"},
    {"opengl_spirv_version", CALL(target_spirv) " for 1.$S"},
    {"opengl", CALL(target_env) " for OpenGL"},
    {"vulkan", CALL(target_env) " for Vulkan"},
    {"relaxed_vulkan", CALL(vulkan_rules_relaxed)},
    {"default_version", CALL(forced_version_profile)},
    {"stage", "pass its kind"},
    {"auto_map_locations", CALL(auto_map_locations)},
    {"auto_bind_uniforms", CALL(auto_bind_uniforms)},
    {"limits", "raise it with shaderc_compile_options_set_limit"},
};

/* Any other number means 1.0, even a device's version with its patch level. */
static unsigned known_vulkan_version(uint32_t version)
{
    bool is_known =
        version >= shaderc_env_version_vulkan_1_0 && version <= shaderc_env_version_vulkan_1_4 && !(version & 0xfff);
    return is_known ? vulkan_version_of(version) : 10;
}

const char *translate_options(const Options *options, glslcc_options *translation)
{
    *translation = options->plain;
    translation->advice = advice;
    translation->advice_count = COUNT_OF(advice);
    translation->version = *options->version ? options->version : NULL;
    translation->limits = options->limits;
    translation->binding_bases = options->bases;
    translation->strip_names = translation->optimization && !translation->debug_info;
    translation->opengl = options->environment == shaderc_target_env_opengl;
    translation->relaxed_vulkan &= !translation->opengl;
    translation->vulkan_version = translation->opengl ? 0 : known_vulkan_version(options->environment_version);
    translation->spirv_version = options->spirv_version ? spirv_version_of(options->spirv_version)
                                                        : glslcc_usual_spirv_version(translation->vulkan_version);
    if (options->language == shaderc_source_language_hlsl)
        return "error: the source language is HLSL, and glslcc compiles only GLSL\n";
    if (options->environment == shaderc_target_env_opengl_compat)
        return "error: SPIR-V has no compatibility profile: use shaderc_target_env_opengl\n";
    if (options->spirv_version && (options->spirv_version & ~0xff00U) != shaderc_spirv_version_1_0)
        return "error: unknown SPIR-V version: pass a shaderc_spirv_version\n";
    return options->is_exhausted ? OUT_OF_MEMORY : NULL;
}

GLSLCC_API Options *shaderc_compile_options_initialize(void)
{
    return calloc(1, sizeof(Options));
}

GLSLCC_API Options *shaderc_compile_options_clone(Options *options)
{
    Options *copy = shaderc_compile_options_initialize();
    if (!copy || !options)
        return copy;
    *copy = *options;
    if (!copy_macros(&copy->macros, &options->macros)) {
        shaderc_compile_options_release(copy);
        return NULL;
    }
    return copy;
}

GLSLCC_API void shaderc_compile_options_release(Options *options)
{
    if (options)
        release_macros(&options->macros);
    free(options);
}

GLSLCC_API void shaderc_compile_options_add_macro_definition(Options *options, const char *name, size_t name_length,
                                                             const char *value, size_t value_length)
{
    options->is_exhausted |= !define_macro(&options->macros, name, name_length, value, value_length);
}

#define SETTER(name, type, field)                                                                                      \
    GLSLCC_API void shaderc_compile_options_set_##name(Options *options, type value)                                   \
    {                                                                                                                  \
        options->field = value;                                                                                        \
    }

SETTER(source_language, shaderc_source_language, language)
SETTER(target_spirv, shaderc_spirv_version, spirv_version)
SETTER(max_id_bound, uint32_t, largest_bound)
SETTER(auto_bind_uniforms, bool, plain.auto_bind_uniforms)
SETTER(auto_combined_image_sampler, bool, plain.combine_samplers)
SETTER(auto_map_locations, bool, plain.auto_map_locations)
SETTER(hlsl_offsets, bool, plain.hlsl_offsets)
SETTER(invert_y, bool, plain.invert_y)
SETTER(nan_clamp, bool, plain.nan_clamp)
SETTER(preserve_bindings, bool, plain.preserve_bindings)
SETTER(vulkan_rules_relaxed, bool, plain.relaxed_vulkan)

GLSLCC_API void shaderc_compile_options_set_generate_debug_info(Options *options)
{
    options->plain.debug_info = GLSLCC_DEBUG_LINES;
}

GLSLCC_API void shaderc_compile_options_set_suppress_warnings(Options *options)
{
    options->plain.suppress_warnings = true;
}

GLSLCC_API void shaderc_compile_options_set_warnings_as_errors(Options *options)
{
    options->plain.warnings_are_errors = true;
}

GLSLCC_API void shaderc_compile_options_set_optimization_level(Options *options, shaderc_optimization_level level)
{
    options->plain.optimization = level == shaderc_optimization_level_size          ? GLSLCC_OPTIMIZE_SIZE
                                  : level == shaderc_optimization_level_performance ? GLSLCC_OPTIMIZE_SPEED
                                                                                    : GLSLCC_OPTIMIZE_NONE;
}

GLSLCC_API void shaderc_compile_options_set_forced_version_profile(Options *options, int version,
                                                                   shaderc_profile profile)
{
    if ((unsigned)profile < PROFILE_COUNT)
        snprintf(options->version, sizeof options->version, "%d%s", version, profiles[profile]);
}

GLSLCC_API void shaderc_compile_options_set_include_callbacks(Options *options, shaderc_include_resolve_fn resolve,
                                                              shaderc_include_result_release_fn release, void *user)
{
    options->resolve = resolve;
    options->release = release;
    options->include_user = user;
}

GLSLCC_API void shaderc_compile_options_set_target_env(Options *options, shaderc_target_env environment,
                                                       uint32_t version)
{
    options->environment = environment;
    options->environment_version = version;
}

GLSLCC_API void shaderc_compile_options_set_limit(Options *options, shaderc_limit limit, int value)
{
    if ((unsigned)limit >= LIMIT_COUNT)
        return;
    size_t i = 0;
    while (i < options->plain.limit_count && options->limits[i].name != limit_constant(limit))
        i++;
    options->plain.limit_count += i == options->plain.limit_count;
    options->limits[i] = (glslcc_limit){limit_constant(limit), value};
}

/* shaderc_uniform_kind has one more value, for HLSL's unordered access views, which GLSL lacks. */
static void set_base(Options *options, const char *stage, unsigned kind, uint32_t base)
{
    static const glslcc_binding_kind kinds[UNIFORM_KIND_COUNT] = {GLSLCC_BINDING_IMAGE, GLSLCC_BINDING_SAMPLER,
                                                                  GLSLCC_BINDING_TEXTURE, GLSLCC_BINDING_UNIFORM_BLOCK,
                                                                  GLSLCC_BINDING_BUFFER_BLOCK};
    if (kind >= UNIFORM_KIND_COUNT)
        return;
    size_t i = 0;
    while (i < options->plain.binding_base_count &&
           (options->bases[i].stage != stage || options->bases[i].kind != kinds[kind]))
        i++;
    options->plain.binding_base_count += i == options->plain.binding_base_count;
    options->bases[i] = (glslcc_binding_base){stage, kinds[kind], base};
}

GLSLCC_API void shaderc_compile_options_set_binding_base(Options *options, shaderc_uniform_kind kind, uint32_t base)
{
    for (size_t i = 0; i < STAGE_COUNT; i++)
        set_base(options, stages[i].name, kind, base);
}

GLSLCC_API void shaderc_compile_options_set_binding_base_for_stage(Options *options, shaderc_shader_kind stage,
                                                                   shaderc_uniform_kind kind, uint32_t base)
{
    glslcc_options chosen = {0};
    choose_stage(&chosen, stage);
    /* shaderc takes any kind that does not force a stage for the vertex stage. */
    set_base(options, chosen.stage_is_default ? stages[0].name : chosen.stage, kind, base);
}

/* These bear only on HLSL, and bindings set them whatever the language. */

GLSLCC_API void shaderc_compile_options_set_hlsl_io_mapping(Options *options, bool enable)
{
    (void)options, (void)enable;
}

GLSLCC_API void shaderc_compile_options_set_hlsl_functionality1(Options *options, bool enable)
{
    (void)options, (void)enable;
}

GLSLCC_API void shaderc_compile_options_set_hlsl_16bit_types(Options *options, bool enable)
{
    (void)options, (void)enable;
}

GLSLCC_API void shaderc_compile_options_set_hlsl_register_set_and_binding(Options *options, const char *name,
                                                                          const char *set, const char *binding)
{
    (void)options, (void)name, (void)set, (void)binding;
}

GLSLCC_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(Options *options,
                                                                                    shaderc_shader_kind stage,
                                                                                    const char *name, const char *set,
                                                                                    const char *binding)
{
    (void)options, (void)stage, (void)name, (void)set, (void)binding;
}

GLSLCC_API bool shaderc_parse_version_profile(const char *text, int *version, shaderc_profile *profile)
{
    static const short versions[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                     330, 400, 410, 420, 430, 440, 450, 460};
    char *suffix, word[sizeof *profiles] = "";
    if (*text < '0' || *text > '9')
        return false;
    long number = strtol(text, &suffix, 10);
    sscanf(suffix, "%15s", word);
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        for (int j = 0; j < PROFILE_COUNT && number == versions[i]; j++)
            if (strcmp(word, profiles[j]) == 0) {
                *version = versions[i];
                *profile = (shaderc_profile)j;
                return true;
            }
    return false;
}
