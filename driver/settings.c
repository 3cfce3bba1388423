/* Checks the caller's options and turns them into the compiler's own, so that no later phase has to doubt them. */
#include "driver/library.h"

_Static_assert((int)GLSLCC_OPTIMIZE_SIZE == OPTIMIZE_SIZE && (int)GLSLCC_DEBUG_FULL == DEBUG_INFO_FULL &&
                   GLSLCC_BINDING_TENSOR + 1 == BINDING_KIND_COUNT &&
                   (int)GLSLCC_BACKING_PUSH_CONSTANT == BACKING_PUSH_CONSTANT,
               "the public enumerations mirror the internal ones");
_Static_assert(sizeof(void *) != 8 || (sizeof(glslcc_options) == 440 && sizeof(glslcc_result) == 272),
               "a new field takes its room from 'reserved', so that the soname can stay");

Stage import_stage(Context *context, const char *name)
{
    Stage stage = stage_named(name);
    if (!stage)
        report_fatal(context, NO_RANGE, "unknown stage '%s'", name);
    return stage;
}

static void import_version(Context *context, const char *version, uint32_t *number, Profile *profile)
{
    if (!version)
        return;
    if (!parse_language_version(version, number, profile))
        report_fatal(context, NO_RANGE, "unknown version '%s': use " LANGUAGE_VERSIONS, version);
    if (!context->options.takes_every_version &&
        (!find_version(*number)->has_spirv || *profile == PROFILE_COMPATIBILITY))
        report_fatal(context, NO_RANGE, "version '%s' compiles to SPIR-V only under the relaxed rules of -R", version);
}

static void import_limits(Context *context, const glslcc_options *options)
{
    ResourceLimit *limits = NEW_ARRAY(context->arena, ResourceLimit, options->limit_count);
    for (size_t i = 0; i < options->limit_count; i++) {
        limits[i] = (ResourceLimit){options->limits[i].name, options->limits[i].value};
        Ability ability = strncmp(limits[i].name, "gl_", 3) == 0 ? ABILITY_COUNT : ability_named(limits[i].name);
        if (ability != ABILITY_COUNT) {
            context->options.missing_abilities &= ~(1U << ability);
            context->options.missing_abilities |= (uint32_t)!limits[i].value << ability;
        }
    }
    context->options.limits = limits;
    context->options.limit_count = options->limit_count;
}

static void import_bindings(Context *context, const glslcc_options *options)
{
    BindingBase *bases = NEW_ARRAY(context->arena, BindingBase, options->binding_base_count);
    for (size_t i = 0; i < options->binding_base_count; i++) {
        const glslcc_binding_base *base = &options->binding_bases[i];
        if ((unsigned)base->kind >= BINDING_KIND_COUNT)
            report_fatal(context, NO_RANGE, "unknown kind of binding %d", (int)base->kind);
        bases[i] = (BindingBase){base->stage ? import_stage(context, base->stage) : STAGE_UNKNOWN,
                                 (BindingKind)base->kind, base->base, base->is_for_one_set, base->set};
    }
    context->options.binding_bases = bases;
    context->options.binding_base_count = options->binding_base_count;
    for (size_t i = 0; i < options->default_set_count; i++) {
        const glslcc_default_set *wanted = &options->default_sets[i];
        for (Stage stage = STAGE_VERTEX; stage < STAGE_COUNT; stage++)
            if (!wanted->stage || import_stage(context, wanted->stage) == stage)
                context->options.default_sets[stage] = wanted->set;
    }
}

static void import_uniform_locations(Context *context, const glslcc_options *options)
{
    UniformLocation *locations = NEW_ARRAY(context->arena, UniformLocation, options->uniform_location_count);
    for (size_t i = 0; i < options->uniform_location_count; i++)
        locations[i] = (UniformLocation){options->uniform_locations[i].name, options->uniform_locations[i].location};
    context->options.uniform_locations = locations;
    context->options.uniform_location_count = options->uniform_location_count;
}

static ImplicitBlock import_block(const glslcc_implicit_block *block, const char *usual_name)
{
    return (ImplicitBlock){block->name ? block->name : usual_name, block->has_set, block->has_binding, block->set,
                           block->binding};
}

static void import_relaxed_rules(Context *context, const glslcc_options *options)
{
    if (options->relaxed_vulkan ? context->options.client == CLIENT_OPENGL : options->backing_count != 0)
        report_fatal(context, NO_RANGE,
                     options->relaxed_vulkan ? "the relaxed rules are for Vulkan, not for OpenGL"
                                             : "only the relaxed rules can change what backs a block");
    BlockBacking *backings = NEW_ARRAY(context->arena, BlockBacking, options->backing_count);
    for (size_t i = 0; i < options->backing_count; i++) {
        if ((unsigned)options->backings[i].backing > BACKING_PUSH_CONSTANT)
            report_fatal(context, NO_RANGE, "unknown backing %d", (int)options->backings[i].backing);
        backings[i] = (BlockBacking){options->backings[i].name, (Backing)options->backings[i].backing};
    }
    context->options.backings = backings;
    context->options.backing_count = options->backing_count;
    context->options.uniform_block = import_block(&options->uniform_block, "gl_DefaultUniformBlock");
    context->options.counter_block = import_block(&options->counter_block, "gl_AtomicCounterBlock");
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

/* A driver finds everything by name, and has no version of SPIR-V to fall short of. */
static void follow_drivers(Options *options)
{
    options->client = CLIENT_OPENGL;
    options->spirv_version = 16;
    options->pedantic = options->auto_map_locations = options->auto_bind_uniforms = options->bindings_by_kind = true;
}

static uint8_t licences_of(const Options *options)
{
    return (options->pedantic ? 0 : LICENCE_LENIENT) | (options->relaxed_vulkan ? LICENCE_RELAXED : 0) |
           (options->unbounded_bindings ? LICENCE_UNBOUNDED : 0) |
           (options->without_spirv ? LICENCE_NATIVE : LICENCE_SPIRV);
}
static void import_warnings(Context *context, const char *words)
{
    for (size_t length; words && *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        const char *fault =
            choose_warning(context->arena, &context->options.warnings, arena_string(context->arena, words, length));
        if (fault)
            report_fatal(context, NO_RANGE, "%s", fault);
    }
    if (context->options.suppress_warnings)
        context->options.warnings.enabled = 0;
}

static void check_reserved(Context *context, const glslcc_options *options)
{
    for (size_t i = 0; i < COUNT_OF(options->reserved); i++)
        if (options->reserved[i])
            report_fatal(context, NO_RANGE,
                         "the options are not zeroed, or set a field that glslcc " GLSLCC_VERSION " lacks");
}

#define COPY_SWITCH(name) .name = options->name,

void import_options(Context *context, const glslcc_options *options)
{
    context->options =
        (Options){.client = options->opengl ? CLIENT_OPENGL : CLIENT_VULKAN,
                  .spirv_version = options->spirv_version ? options->spirv_version : 10,
                  .vulkan_version =
                      options->vulkan_version ? options->vulkan_version : first_vulkan_version(options->spirv_version),
                  .entry_point = options->entry_point ? intern(context, options->entry_point)->text : NULL,
                  .source_entry_point = options->source_entry_point ? options->source_entry_point : "main",

                  .optimization = (Optimization)options->optimization,
                  .debug_info = (DebugInfo)options->debug_info,
                  .first_uniform_location = options->first_uniform_location,
                  .takes_every_version = options->without_spirv || options->relaxed_vulkan || options->preprocess_only,
                  SWITCHES(COPY_SWITCH)};
    if (options->without_spirv)
        follow_drivers(&context->options);
    context->options.licences = licences_of(&context->options);
    context->options.keep_uncalled |= options->export_functions;
    context->options.strip_names &= !options->reflect; /* reflection reads the names before they go */
    /* A debugger finds a variable in memory. */
    check_numbers(context, &context->options);
    check_reserved(context, options);
    import_warnings(context, options->warnings);
    import_version(context, options->version, &context->options.forced_version, &context->options.forced_profile);
    import_version(context, options->default_version, &context->options.default_version,
                   &context->options.default_profile);
    import_limits(context, options);
    import_bindings(context, options);
    import_uniform_locations(context, options);
    import_relaxed_rules(context, options);
}
