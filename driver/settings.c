/* Checks the caller's options and turns them into the compiler's own, so that no later phase has to check them. */
#include "driver/library.h"

_Static_assert((int)GLSLCC_OPTIMIZE_SIZE == OPTIMIZE_SIZE && (int)GLSLCC_DEBUG_FULL == DEBUG_INFO_FULL &&
                   GLSLCC_BINDING_TENSOR + 1 == BINDING_KIND_COUNT &&
                   (int)GLSLCC_BACKING_PUSH_CONSTANT == BACKING_PUSH_CONSTANT,
               "the public enumerations mirror the internal ones");
_Static_assert(sizeof(void *) != 8 || (sizeof(glslcc_options) == 440 && sizeof(glslcc_result) == 272),
               "a new field takes its room from 'reserved', so that the soname can stay");

/* For a string that a later step reads, when the caller's may be gone. */
static const char *copy_text(Context *context, const char *text)
{
    return arena_string(context->arena, text, strlen(text));
}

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
        report_fatal(context, NO_RANGE, "version '%s' compiles to SPIR-V only under the relaxed rules: %s", version,
                     advise(context, ADVICE_relaxed_vulkan));
}

static void import_limits(Context *context, const glslcc_options *options)
{
    ResourceLimit *limits = NEW_ARRAY(context->arena, ResourceLimit, options->limit_count);
    for (size_t i = 0; i < options->limit_count; i++) {
        limits[i] = (ResourceLimit){copy_text(context, options->limits[i].name), options->limits[i].value};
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
    memset(context->options.default_sets, 0, sizeof context->options.default_sets);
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
    context->options.first_uniform_location = options->first_uniform_location;
    context->options.uniform_locations = locations;
    context->options.uniform_location_count = options->uniform_location_count;
}

static ImplicitBlock import_block(Context *context, const glslcc_implicit_block *block, const char *usual_name)
{
    return (ImplicitBlock){block->name ? copy_text(context, block->name) : usual_name, block->has_set,
                           block->has_binding, block->set, block->binding};
}

static void import_backings(Context *context, const glslcc_options *options)
{
    if (options->backing_count && !options->relaxed_vulkan)
        report_fatal(context, NO_RANGE, "only the relaxed rules can change what backs a block");
    BlockBacking *backings = NEW_ARRAY(context->arena, BlockBacking, options->backing_count);
    for (size_t i = 0; i < options->backing_count; i++) {
        if ((unsigned)options->backings[i].backing > BACKING_PUSH_CONSTANT)
            report_fatal(context, NO_RANGE, "unknown backing %d", (int)options->backings[i].backing);
        backings[i] =
            (BlockBacking){copy_text(context, options->backings[i].name), (Backing)options->backings[i].backing};
    }
    context->options.backings = backings;
    context->options.backing_count = options->backing_count;
}

static uint8_t language_modes_of(const Options *options)
{
    /* The relaxed mode has the old versions' functions, such as texture2D. */
    bool is_relaxed = options->relaxed_vulkan || options->any_version;
    return (options->pedantic ? 0 : LANGUAGE_MODE_LENIENT) | (is_relaxed ? LANGUAGE_MODE_RELAXED : 0) |
           (options->unbounded_bindings ? LANGUAGE_MODE_UNBOUNDED : 0) |
           (options->without_spirv ? LANGUAGE_MODE_NATIVE : LANGUAGE_MODE_SPIRV);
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
}

static void import_advice(Context *context, const glslcc_options *options)
{
    Phrase *phrases = NEW_ARRAY(context->arena, Phrase, options->advice_count);
    for (size_t i = 0; i < options->advice_count; i++)
        phrases[i] = (Phrase){options->advice[i].name, options->advice[i].phrase};
    context->options.phrases = phrases;
    context->options.phrase_count = options->advice_count;
    context->options.names_flags = options->names_flags;
}

static void check_reserved(Context *context, const glslcc_options *options)
{
    for (size_t i = 0; i < COUNT_OF(options->reserved); i++)
        if (options->reserved[i])
            report_fatal(context, NO_RANGE,
                         "the options are not zeroed, or set a field that glslcc " GLSLCC_VERSION " lacks");
}

/* A switch is copied by the step that its row names. */
typedef enum { STEP_ANALYZE, STEP_LINK, STEP_GENERATE } OptionStep;

#define COPY_SWITCH(field, its_step, ...) imported->field = step == STEP_##its_step ? options->field : imported->field;

static void import_switches(Context *context, const glslcc_options *options, OptionStep step)
{
    Options *imported = &context->options;
    SWITCHES(COPY_SWITCH)
    check_reserved(context, options);
    if (step != STEP_GENERATE) /* its messages give no advice */
        import_advice(context, options);
}

void import_analysis_options(Context *context, const glslcc_options *options)
{
    Options *imported = &context->options;
    import_switches(context, options, STEP_ANALYZE);
    if (options->any_version && !options->opengl)
        report_fatal(context, NO_RANGE, "'any_version' is for OpenGL: for Vulkan, set 'relaxed_vulkan'");
    imported->client = options->opengl ? CLIENT_OPENGL : CLIENT_VULKAN;
    imported->spirv_version = options->spirv_version ? options->spirv_version : 10;
    imported->vulkan_version =
        options->vulkan_version ? options->vulkan_version : first_vulkan_version(options->spirv_version);
    imported->source_entry_point =
        options->source_entry_point ? copy_text(context, options->source_entry_point) : "main";
    imported->takes_every_version =
        options->without_spirv || options->relaxed_vulkan || options->any_version || options->preprocess_only;
    if (options->without_spirv) { /* a driver has no version of SPIR-V to fall short of */
        imported->client = CLIENT_OPENGL;
        imported->spirv_version = 16;
        imported->pedantic = true;
    }
    if (imported->spirv_version < 10 || imported->spirv_version > 16)
        report_fatal(context, NO_RANGE, "unknown SPIR-V version %u: use 10 to 16", imported->spirv_version);
    if (imported->vulkan_version < 10 || imported->vulkan_version > 14)
        report_fatal(context, NO_RANGE, "unknown Vulkan version %u: use 10 to 14", imported->vulkan_version);
    import_warnings(context, options->warnings);
    import_version(context, options->version, &imported->forced_version, &imported->forced_profile);
    import_version(context, options->default_version, &imported->default_version, &imported->default_profile);
    import_limits(context, options);
    import_backings(context, options);
}

void import_link_options(Context *context, const glslcc_options *options)
{
    Options *imported = &context->options;
    import_switches(context, options, STEP_LINK);
    if (imported->without_spirv) /* a driver finds everything by name */
        imported->auto_map_locations = imported->auto_bind_uniforms = imported->bindings_by_kind = true;
    if (imported->suppress_warnings)
        imported->warnings.enabled = 0;
    imported->keep_uncalled |= imported->export_functions;
    if (imported->relaxed_vulkan && imported->client == CLIENT_OPENGL)
        report_fatal(context, NO_RANGE, "the relaxed rules are for Vulkan, not for OpenGL");
    imported->takes_every_version |= imported->relaxed_vulkan; /* which merge.c may have turned on */
    imported->language_modes = language_modes_of(imported);
    imported->uniform_block = import_block(context, &options->uniform_block, "gl_DefaultUniformBlock");
    imported->counter_block = import_block(context, &options->counter_block, "gl_AtomicCounterBlock");
    import_bindings(context, options);
    import_uniform_locations(context, options);
}

void import_code_options(Context *context, const glslcc_options *options)
{
    Options *imported = &context->options;
    import_switches(context, options, STEP_GENERATE);
    imported->strip_names &= !options->reflect; /* reflection reads the names before they go */
    imported->entry_point = options->entry_point ? copy_text(context, options->entry_point) : NULL;
    imported->optimization = (Optimization)options->optimization;
    imported->debug_info = (DebugInfo)options->debug_info;
    if ((unsigned)options->optimization > OPTIMIZE_SIZE)
        report_fatal(context, NO_RANGE, "unknown level of optimization %d", (int)options->optimization);
    if ((unsigned)options->debug_info > DEBUG_INFO_FULL)
        report_fatal(context, NO_RANGE, "unknown level of debug information %d", (int)options->debug_info);
}
