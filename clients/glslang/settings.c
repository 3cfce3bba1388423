/* A shader's setters, and the input of its parse, turned into glslcc's options. */
#include <string.h>

#include "clients/glslang/objects.h"

const char *stage_name(glslang_stage_t stage)
{
    static const char names[GLSLANG_STAGE_COUNT][8] = {"vert", "tesc",  "tese",  "geom",  "frag",  "comp", "rgen",
                                                       "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh"};
    return (unsigned)stage < GLSLANG_STAGE_COUNT ? names[stage] : "?";
}

/* Setters */

glslcc_options *glslang_shader_options(glslang_shader_t *shader)
{
    return &shader->options;
}

const char *glslang_shader_keep(glslang_shader_t *shader, const char *text)
{
    return pool_string(&shader->pool, text);
}

GLSLCC_API void glslang_own_shader_set_entry_point(glslang_shader_t *shader, const char *name)
{
    shader->entry_point = name && *name && strcmp(name, "main") != 0 ? pool_string(&shader->pool, name) : NULL;
    shader->is_renamed_late = shader->unit.succeeded && !shader->early_parse;
}

/* As in glslang, a name that the entry point got before the parse takes effect only together with this. */
GLSLCC_API void glslang_own_shader_set_source_entry_point(glslang_shader_t *shader, const char *name)
{
    shader->options.source_entry_point = name && *name ? pool_string(&shader->pool, name) : NULL;
}

void glslang_shader_set_invert_y(glslang_shader_t *shader, bool invert)
{
    shader->options.invert_y = invert;
}

GLSLCC_API void glslang_own_shader_set_glsl_version(glslang_shader_t *shader, int version)
{
    shader->version = version;
}

void glslang_shader_set_options(glslang_shader_t *shader, int options)
{
    shader->options.auto_bind_uniforms |= (options & GLSLANG_SHADER_AUTO_MAP_BINDINGS) != 0;
    shader->options.auto_map_locations |= (options & GLSLANG_SHADER_AUTO_MAP_LOCATIONS) != 0;
    shader->options.relaxed_vulkan |= (options & GLSLANG_SHADER_VULKAN_RULES_RELAXED) != 0;
    shader->options.bindings_by_kind |= (options & GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE) != 0;
}

#define APPEND(shader, array, count, item)                                                                             \
    ((shader)->options.array =                                                                                         \
         pool_append(&(shader)->pool, (shader)->options.array, &(shader)->options.count, &(item), sizeof(item)))

static void add_base(glslang_shader_t *shader, glslang_resource_type_t type, glslcc_binding_base base)
{
    static const glslcc_binding_kind kinds[GLSLANG_RESOURCE_TYPE_COUNT] = {
        [GLSLANG_RESOURCE_TYPE_SAMPLER] = GLSLCC_BINDING_SAMPLER,
        [GLSLANG_RESOURCE_TYPE_TEXTURE] = GLSLCC_BINDING_TEXTURE,
        [GLSLANG_RESOURCE_TYPE_IMAGE] = GLSLCC_BINDING_IMAGE,
        [GLSLANG_RESOURCE_TYPE_UBO] = GLSLCC_BINDING_UNIFORM_BLOCK,
        [GLSLANG_RESOURCE_TYPE_SSBO] = GLSLCC_BINDING_BUFFER_BLOCK,
        [GLSLANG_RESOURCE_TYPE_COMBINED_SAMPLER] = GLSLCC_BINDING_COMBINED_SAMPLER,
        [GLSLANG_RESOURCE_TYPE_AS] = GLSLCC_BINDING_ACCELERATION_STRUCTURE,
        [GLSLANG_RESOURCE_TYPE_TENSOR] = GLSLCC_BINDING_TENSOR,
    };
    if ((unsigned)type >= GLSLANG_RESOURCE_TYPE_COUNT) {
        shader->refusal = "a binding was shifted for an unknown type of resource";
    } else if (type != GLSLANG_RESOURCE_TYPE_UAV) { /* only HLSL has those */
        base.stage = stage_name(shader->stage);
        base.kind = kinds[type];
        APPEND(shader, binding_bases, binding_base_count, base);
    }
}

GLSLCC_API void glslang_own_shader_shift_binding(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base)
{
    add_base(shader, type, (glslcc_binding_base){.base = base});
}

GLSLCC_API void glslang_own_shader_shift_binding_for_set(glslang_shader_t *shader, glslang_resource_type_t type,
                                                         unsigned base, unsigned set)
{
    if (base) /* 0 leaves the set to the shift of all sets */
        add_base(shader, type, (glslcc_binding_base){.base = base, .is_for_one_set = true, .set = set});
}

GLSLCC_API void glslang_own_shader_set_resource_set_binding(glslang_shader_t *shader, const char *const *words,
                                                            unsigned count)
{
    /* Several words place HLSL's registers, and then every set is as it is with none. */
    glslcc_default_set set = {stage_name(shader->stage), count == 1 ? (uint32_t)strtoul(words[0], NULL, 10) : 0};
    APPEND(shader, default_sets, default_set_count, set);
}

void glslang_shader_add_uniform_location(glslang_shader_t *shader, const char *name, int location)
{
    glslcc_uniform_location item = {pool_string(&shader->pool, name), (uint32_t)location};
    APPEND(shader, uniform_locations, uniform_location_count, item);
}

void glslang_shader_add_backing(glslang_shader_t *shader, const char *name, glslcc_backing backing)
{
    glslcc_block_backing item = {pool_string(&shader->pool, name), backing};
    APPEND(shader, backings, backing_count, item);
}

void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t *shader, unsigned set, unsigned binding)
{
    shader->options.uniform_block =
        (glslcc_implicit_block){shader->options.uniform_block.name, true, true, set, binding};
}

GLSLCC_API void glslang_own_shader_set_default_uniform_block_name(glslang_shader_t *shader, const char *name)
{
    shader->options.uniform_block.name = pool_string(&shader->pool, name);
}

/* The input */

void apply_messages(glslcc_options *options, int messages)
{
    options->relaxed_errors |= (messages & GLSLANG_MSG_RELAXED_ERRORS_BIT) != 0;
    options->suppress_warnings |= (messages & GLSLANG_MSG_SUPPRESS_WARNINGS_BIT) != 0;
    options->keep_uncalled |= (messages & GLSLANG_MSG_KEEP_UNCALLED_BIT) != 0;
    options->hlsl_offsets |= (messages & GLSLANG_MSG_HLSL_OFFSETS_BIT) != 0;
    options->remove_unread_outputs |= (messages & GLSLANG_MSG_LINK_TIME_OPTIMIZATION_BIT) != 0;
    options->require_outputs |= (messages & GLSLANG_MSG_VALIDATE_CROSS_STAGE_IO_BIT) != 0;
    options->unbounded_bindings |= (messages & GLSLANG_MSG_RELAX_SET_BINDING_LIMITS_BIT) != 0;
}

/* Whatever names Vulkan selects it. If nothing names that or SPIR-V, glslang checks the source as a driver would.
 * A number that is no version gives the first. */
static void settle_target(glslcc_options *options, const glslang_input_t *input)
{
    bool is_vulkan = input->client == GLSLANG_CLIENT_VULKAN || input->messages & GLSLANG_MSG_VULKAN_RULES_BIT;
    bool is_spirv = input->target_language || input->messages & GLSLANG_MSG_SPV_RULES_BIT;
    options->opengl = !is_vulkan;
    options->without_spirv = !is_vulkan && !is_spirv;
    options->auto_map_locations |= is_vulkan && !is_spirv; /* it is SPIR-V that requires locations and bindings */
    options->auto_bind_uniforms |= is_vulkan && !is_spirv;
    options->relaxed_vulkan &= is_vulkan;
    if (!options->relaxed_vulkan)
        options->backing_count = 0;
    unsigned vulkan_version = is_vulkan ? vulkan_version_of(input->client_version) : 0;
    options->vulkan_version = vulkan_version >= 10 && vulkan_version <= 14 ? vulkan_version : 0;
    unsigned spirv_version = input->target_language ? spirv_version_of(input->target_language_version) : 0;
    options->spirv_version = spirv_version >= 10 && spirv_version <= 16 ? spirv_version : 0;
}

/* The number alone tells ESSL from GLSL. */
static const char *spell_version(Pool *pool, int version, bool is_compatible)
{
    bool is_es = version == 100 || version == 300 || version == 310 || version == 320;
    return pool_format(pool, "%d%s", version, is_es ? "es" : is_compatible && version >= 150 ? "compatibility" : "");
}

/* Most callers pass a default of 100 or 110 without meaning it. SPIR-V has neither, so '#version' is then required. */
static void settle_version(glslang_shader_t *shader, const glslang_input_t *input)
{
    glslcc_options *options = &shader->settled;
    int version = input->default_version;
    bool is_forced = input->force_default_version_and_profile;
    bool is_compatible = options->without_spirv && input->default_profile == GLSLANG_COMPATIBILITY_PROFILE;
    options->keeps_compatibility = !is_forced;
    if (shader->version || is_forced)
        options->version = spell_version(&shader->pool, shader->version ? shader->version : version, is_compatible);
    else if (options->without_spirv ? version >= 100 : version >= 140 && version != 300)
        options->default_version = spell_version(&shader->pool, version, is_compatible);
}

#define LIMIT_DEFAULT(name, cpp_field, c_field, value) value,
#define ADD_IF_MISSING(cpp_field, c_field)                                                                             \
    if (!resource->limits.c_field)                                                                                     \
        limits[count++] = (glslcc_limit){#cpp_field, 0};

/* Each limit that the library is given costs time, so it gets only those that may differ from its own defaults. */
static void settle_limits(glslang_shader_t *shader, const glslang_resource_t *resource)
{
    static const int defaults[LIMIT_COUNT] = {GLSLCC_LIMIT_ROWS(LIMIT_DEFAULT)};
    static const bool has_another_default[LIMIT_COUNT] = {
        [LIMIT_MaxLights] = true,
        [LIMIT_MaxTextureUnits] = true,
        [LIMIT_MaxTextureCoords] = true,
        [LIMIT_MaxVertexAttribs] = true,
        [LIMIT_MaxVaryingFloats] = true,
        [LIMIT_MaxVertexTextureImageUnits] = true,
        [LIMIT_MaxTextureImageUnits] = true,
        [LIMIT_MaxFragmentUniformComponents] = true,
        [LIMIT_MaxDrawBuffers] = true,
        [LIMIT_MaxVertexUniformVectors] = true,
        [LIMIT_MaxVaryingVectors] = true,
        [LIMIT_MaxFragmentUniformVectors] = true,
        [LIMIT_MaxComputeUniformComponents] = true,
        [LIMIT_MaxGeometryUniformComponents] = true,
        [LIMIT_MaxGeometryVaryingComponents] = true,
        [LIMIT_MaxFragmentAtomicCounterBuffers] = true,
        [LIMIT_MaxAtomicCounterBufferSize] = true,
    };
    int values[LIMIT_COUNT];
    glslcc_limit limits[LIMIT_COUNT + sizeof resource->limits];
    size_t count = 0;
    memcpy(values, resource, sizeof values);
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        if (values[i] != defaults[i] || has_another_default[i])
            limits[count++] = (glslcc_limit){limit_constant(i), values[i]};
    GLSLCC_ABILITY_ROWS(ADD_IF_MISSING)
    shader->settled.limits = pool_copy(&shader->pool, limits, count * sizeof *limits);
    shader->settled.limit_count = count;
}

/* Each names the call of the C++ interface, and that of the C interface. */
static const glslcc_advice advice[] = {
    {"spirv_version", "ask for SPIR-V 1.$S, with setEnvTarget or the input's target_language_version"},
    {"opengl_spirv_version", "ask for SPIR-V 1.$S, with setEnvTarget or the input's target_language_version"},
    {"opengl", "ask for OpenGL, with setEnvClient or the input's client"},
    {"vulkan", "ask for Vulkan, with setEnvClient or the input's client"},
    {"spirv", "ask for SPIR-V, with setEnvTarget or the input's target_language"},
    {"relaxed_vulkan", "use setEnvInputVulkanRulesRelaxed or GLSLANG_SHADER_VULKAN_RULES_RELAXED"},
    {"default_version", "pass a default version of 140 or later"},
    {"auto_map_locations", "use setAutoMapLocations or GLSLANG_SHADER_AUTO_MAP_LOCATIONS"},
    {"auto_bind_uniforms", "use setAutoMapBindings or GLSLANG_SHADER_AUTO_MAP_BINDINGS"},
    {"limits", "raise it in the resource limits that you pass"},
    {"no_export", "do not ask to compile only"},
};

void settle_options(glslang_shader_t *shader, const glslang_input_t *input)
{
    shader->settled = shader->options;
    shader->settled.advice = advice;
    shader->settled.advice_count = COUNT_OF(advice);
    shader->settled.log_style =
        input->messages & GLSLANG_MSG_DISPLAY_ERROR_COLUMN ? GLSLCC_LOG_GLSLANG_COLUMNS : GLSLCC_LOG_GLSLANG;
    apply_messages(&shader->settled, input->messages);
    settle_target(&shader->settled, input);
    settle_version(shader, input);
    if (input->resource)
        settle_limits(shader, input->resource);
    if (input->language ? input->language == GLSLANG_SOURCE_HLSL : input->messages & GLSLANG_MSG_READ_HLSL_BIT)
        shader->refusal = "the source language is HLSL, and glslcc compiles only GLSL";
}

/* What glslang does in mapIO or in GlslangToSpv may still be set after the parse. */
glslcc_options current_options(const glslang_shader_t *shader)
{
    const glslcc_options *latest = &shader->options;
    glslcc_options options = shader->settled;
    options.entry_point = latest->source_entry_point || shader->is_renamed_late ? shader->entry_point : NULL;
    options.auto_bind_uniforms |= latest->auto_bind_uniforms;
    options.auto_map_locations |= latest->auto_map_locations;
    options.bindings_by_kind = latest->bindings_by_kind;
    options.binding_bases = latest->binding_bases;
    options.binding_base_count = latest->binding_base_count;
    options.default_sets = latest->default_sets;
    options.default_set_count = latest->default_set_count;
    options.uniform_locations = latest->uniform_locations;
    options.uniform_location_count = latest->uniform_location_count;
    options.first_uniform_location = latest->first_uniform_location;
    options.invert_y = latest->invert_y;
    options.nan_clamp = latest->nan_clamp;
    options.discard_is_terminate = latest->discard_is_terminate;
    options.combine_samplers = latest->combine_samplers;
    return options;
}
