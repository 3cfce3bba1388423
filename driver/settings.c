/* Checks the caller's options and turns them into the compiler's own, so that no later phase has to doubt them. */
#include "driver/library.h"

_Static_assert((int)GLSLCC_OPTIMIZE_SIZE == OPTIMIZE_SIZE && (int)GLSLCC_DEBUG_FULL == DEBUG_INFO_FULL &&
                   GLSLCC_BINDING_ACCELERATION_STRUCTURE + 1 == BINDING_KIND_COUNT,
               "the public enumerations mirror the internal ones");

static Stage import_stage(Context *context, const char *name)
{
    Stage stage = stage_named(name);
    if (!stage)
        report_fatal(context, NO_RANGE, "unknown stage '%s'", name);
    return stage;
}

static void import_version(Context *context, const char *version)
{
    if (!parse_language_version(version, &context->options.forced_version, &context->options.forced_profile))
        report_fatal(context, NO_RANGE, "version '%s' cannot be compiled to SPIR-V: use " LANGUAGE_VERSIONS, version);
}

static void import_limits(Context *context, const glslcc_options *options)
{
    ResourceLimit *limits = NEW_ARRAY(context->arena, ResourceLimit, options->limit_count);
    for (size_t i = 0; i < options->limit_count; i++)
        limits[i] = (ResourceLimit){options->limits[i].name, options->limits[i].value};
    context->options.limits = limits;
    context->options.limit_count = options->limit_count;
}

static void import_binding_base(Context *context, const glslcc_binding_base *base)
{
    if ((unsigned)base->kind >= BINDING_KIND_COUNT)
        report_fatal(context, NO_RANGE, "unknown kind of binding %d", (int)base->kind);
    Stage only = base->stage ? import_stage(context, base->stage) : STAGE_UNKNOWN;
    for (Stage stage = STAGE_VERTEX; stage < STAGE_COUNT; stage++)
        if (!only || stage == only)
            context->options.binding_bases[stage][base->kind] = base->base;
}

static void check_numbers(Context *context, const Options *options)
{
    if (options->spirv_version < 10 || options->spirv_version > 16)
        report_fatal(context, NO_RANGE, "unknown SPIR-V version %u: use 10 to 16", options->spirv_version);
    if (options->vulkan_version < 10 || options->vulkan_version > 14)
        report_fatal(context, NO_RANGE, "unknown Vulkan version %u: use 10 to 14", options->vulkan_version);
    if ((unsigned)options->optimization > OPTIMIZE_SIZE)
        report_fatal(context, NO_RANGE, "unknown level of optimization %d", (int)options->optimization);
    if ((unsigned)options->debug_info > DEBUG_INFO_FULL)
        report_fatal(context, NO_RANGE, "unknown level of debug information %d", (int)options->debug_info);
}

#define COPY_SWITCH(name) .name = options->name,

void import_options(Context *context, const glslcc_options *options, const char *path)
{
    context->options =
        (Options){.stage = options->stage ? import_stage(context, options->stage) : stage_of_path(path),
                  .stage_is_default = !options->stage,
                  .client = options->opengl ? CLIENT_OPENGL : CLIENT_VULKAN,
                  .spirv_version = options->spirv_version ? options->spirv_version : 10,
                  .vulkan_version =
                      options->vulkan_version ? options->vulkan_version : first_vulkan_version(options->spirv_version),
                  .entry_point = options->entry_point ? intern(context, options->entry_point)->text : NULL,
                  .preamble = options->preamble,
                  .optimization = (Optimization)options->optimization,
                  .debug_info = (DebugInfo)options->debug_info,
                  SWITCHES(COPY_SWITCH)};
    context->options.strip_names &= !options->reflect; /* reflection reads the names before they go */
    /* A debugger finds a variable in memory. */
    context->options.keep_variables |= options->debug_info == GLSLCC_DEBUG_FULL && !options->optimization;
    check_numbers(context, &context->options);
    if (options->version)
        import_version(context, options->version);
    import_limits(context, options);
    for (size_t i = 0; i < options->binding_base_count; i++)
        import_binding_base(context, &options->binding_bases[i]);
}
