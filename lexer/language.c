/* Which language the shader is in: #version, #extension and the stage, with the macros that reveal them. */
#include "base/availability.h"
#include "base/spelling.h"
#include "lexer/directive.h"
#include "lexer/number.h"

/* No specification has these, but shaders that hold several stages in one file test them. */
static const char stage_macros[STAGE_COUNT][36] = {
    [STAGE_VERTEX] = "GL_VERTEX_SHADER",
    [STAGE_TESS_CONTROL] = "GL_TESSELLATION_CONTROL_SHADER",
    [STAGE_TESS_EVALUATION] = "GL_TESSELLATION_EVALUATION_SHADER",
    [STAGE_GEOMETRY] = "GL_GEOMETRY_SHADER",
    [STAGE_FRAGMENT] = "GL_FRAGMENT_SHADER",
    [STAGE_COMPUTE] = "GL_COMPUTE_SHADER",
    [STAGE_TASK] = "GL_TASK_SHADER_EXT",
    [STAGE_MESH] = "GL_MESH_SHADER_EXT",
    [STAGE_RAY_GENERATION] = "GL_RAY_GENERATION_SHADER_EXT",
    [STAGE_INTERSECTION] = "GL_INTERSECTION_SHADER_EXT",
    [STAGE_ANY_HIT] = "GL_ANY_HIT_SHADER_EXT",
    [STAGE_CLOSEST_HIT] = "GL_CLOSEST_HIT_SHADER_EXT",
    [STAGE_MISS] = "GL_MISS_SHADER_EXT",
    [STAGE_CALLABLE] = "GL_CALLABLE_SHADER_EXT",
};

void declare_stage(Preprocessor *preprocessor, Stage stage)
{
    Context *context = preprocessor->context;
    intern(context, stage_macros[context->stage])->macro = NULL;
    predefine_macro(preprocessor, stage_macros[stage], MACRO_NUMBER, 1);
    context->stage = stage;
    preprocessor->stage_declared = true;
}

static void set_version(Preprocessor *preprocessor, uint32_t version, Profile profile)
{
    Context *context = preprocessor->context;
    if (context->options.forced_version) {
        const Options *options = &context->options;
        version = options->forced_version;
        bool can_stay = options->keeps_compatibility && options->takes_every_version && version >= 150 &&
                        options->forced_profile == PROFILE_CORE;
        profile = can_stay && profile == PROFILE_COMPATIBILITY ? profile : options->forced_profile;
    }
    context->version = version;
    context->profile = profile;

    predefine_macro(preprocessor, "__LINE__", MACRO_LINE, 0);
    predefine_macro(preprocessor, "__FILE__", MACRO_FILE, 0);
    predefine_macro(preprocessor, "__VERSION__", MACRO_NUMBER, version);
    if (!context->options.without_spirv)
        predefine_macro(preprocessor, context->options.client == CLIENT_VULKAN ? "VULKAN" : "GL_SPIRV", MACRO_NUMBER,
                        100);
    if (profile == PROFILE_ES || version >= 130)
        predefine_macro(preprocessor, "GL_FRAGMENT_PRECISION_HIGH", MACRO_NUMBER, 1);
    if (context->stage)
        predefine_macro(preprocessor, stage_macros[context->stage], MACRO_NUMBER, 1);
    if (profile == PROFILE_ES || version >= 150)
        predefine_macro(preprocessor, profile == PROFILE_ES ? "GL_ES" : "GL_core_profile", MACRO_NUMBER, 1);
    if (profile == PROFILE_COMPATIBILITY)
        predefine_macro(preprocessor, "GL_compatibility_profile", MACRO_NUMBER, 1);
}

void assume_version(Preprocessor *preprocessor)
{
    const Options *options = &preprocessor->context->options;
    if (options->default_version)
        set_version(preprocessor, options->default_version, options->default_profile);
    else if (!options->takes_every_version)
        set_version(preprocessor, 460, PROFILE_CORE);
    else if (options->desktop_by_default) /* GLSL 4.60 and ESSL 3.20, 3.3 */
        set_version(preprocessor, 110, PROFILE_CORE);
    else
        set_version(preprocessor, 100, PROFILE_ES);
}

void demand_version(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    const Options *options = &context->options;
    if (preprocessor->version_range.begin || options->default_version || options->forced_version ||
        options->takes_every_version || options->syntax_only) /* a header has no #version */
        return;
    Range first_token = preprocessor->first_token;
    bool is_empty = first_token.begin == first_token.end;
    (is_empty ? report_error : report_forgivable)(
        context, first_token, is_empty ? "the shader is empty" : "the shader must begin with '#version'");
    report_note(context, NO_RANGE, "put '#version 450' on the first line, or %s",
                advise(context, ADVICE_default_version));
    if (!is_empty && options->client == CLIENT_VULKAN)
        report_note(context, NO_RANGE, "if it was written for WebGL 1, %s", advise(context, ADVICE_relaxed_vulkan));
}

void settle_stage(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    if (preprocessor->keep_directives)
        return;                                          /* preprocessing alone needs no stage */
    if (!context->stage && context->options.syntax_only) /* a header has no stage; this one allows the most */
        context->stage = STAGE_FRAGMENT;
    if (!context->stage)
        report_fatal(context, NO_RANGE, "cannot tell the shader's stage: %s, or add '#pragma shader_stage(fragment)'",
                     advise(context, ADVICE_stage));
}

static Profile read_profile(Preprocessor *preprocessor, const Token *token, const VersionRow *version)
{
    Context *context = preprocessor->context;
    Profile usual = version->is_es ? PROFILE_ES : PROFILE_CORE;
    if (token->kind == TOKEN_END) {
        if (version->is_es && version->number > 100)
            report_error(context, preprocessor->version_range, "this version is written '#version %u es'",
                         version->number);
        return usual;
    }
    Range range = token_range(token);
    bool is_compatible = is_spelled(token, "compatibility");
    if (!is_spelled(token, "es") && !is_spelled(token, "core") && !is_compatible)
        report_error(context, range, "unknown profile '%s': use 'core', 'compatibility' or 'es'",
                     token_spelling(token));
    else if (is_spelled(token, "es") != version->is_es || version->number < 150)
        report_error(context, range, "version %u has no '%s' profile", version->number, token_spelling(token));
    else if (is_compatible && !context->options.takes_every_version)
        report_error(context, range, "SPIR-V has no compatibility profile: use 'core', or %s",
                     advise(context, ADVICE_relaxed_vulkan));
    expect_end_of_line(preprocessor, token + 1, "version");
    return is_compatible && !version->is_es ? PROFILE_COMPATIBILITY : usual;
}

/* ESSL 3.20, 3.3: #version is on the first line. Drivers accept a comment before it, so that is only a warning when
 * checking for a driver. */
static void check_first_line(Context *context, Range directive)
{
    const Source *source = source_at(&context->sources, directive.begin);
    bool follows_comment = memchr(source->text, '/', directive.begin - source->base);
    if (position_at(context->arena, &context->sources, directive.begin).line > 1)
        (follows_comment && context->options.without_spirv ? report_warning : report_error)(
            context, directive, "in GLSL ES, '#version' must be on the first line, before any comment");
}

/* NULL after an error. */
static const VersionRow *read_version_number(Preprocessor *preprocessor, const Token *token, Range directive)
{
    Context *context = preprocessor->context;
    Number number = {0};
    if (report_stray_in_line(preprocessor))
        return NULL;
    if (token->kind != TOKEN_NUMBER) {
        report_error(context, directive, "'#version' needs a number, as in '#version 450'");
        return NULL;
    }
    if (!convert_number(context, token, &number) || context->options.forced_version)
        return NULL;
    const VersionRow *version = find_version(number.integer);
    if (!version) {
        report_error(context, token_range(token), "GLSL has no version %s", token_spelling(token));
        report_note(context, NO_RANGE, "use " LANGUAGE_VERSIONS);
    } else if (!version->has_spirv && !context->options.takes_every_version) {
        report_error(context, token_range(token), "version %s cannot be compiled to SPIR-V", token_spelling(token));
        report_note(context, NO_RANGE, "use 140 or later, or '310 es' or later, or for Vulkan %s",
                    advise(context, ADVICE_relaxed_vulkan));
    }
    return version;
}

/* A file that the preamble includes may state the version of a shader that does not. For an editor any included file
 * may, since many engines join the files themselves. */
static bool may_supply_version(const Preprocessor *preprocessor)
{
    return !preprocessor->version_range.begin && !preprocessor->code_started && preprocessor->files.count > 1 &&
           (preprocessor->context->index ||
            (preprocessor->files.count > 2 && !preprocessor->files.items[1]->source->included_at));
}

static void forget_assumed_version(Context *context)
{
    static const char macros[][28] = {"GL_ES", "GL_core_profile", "GL_compatibility_profile",
                                      "GL_FRAGMENT_PRECISION_HIGH"};
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        intern(context, macros[i])->macro = NULL;
}

void handle_version(Preprocessor *preprocessor, Range directive)
{
    Context *context = preprocessor->context;
    const Token *tokens = read_line(preprocessor);
    bool is_assumed = context->version;
    if (is_assumed && !may_supply_version(preprocessor)) {
        bool is_tolerated =
            context->options.relaxed_errors && !preprocessor->version_range.begin && !preprocessor->code_started;
        (is_tolerated ? report_warning : report_error)(context, directive,
                                                       "'#version' must come once, before anything but comments");
        if (!is_tolerated)
            return;
    }
    keep_directive(preprocessor, directive, "version");
    preprocessor->version_range = join_ranges(directive, token_range(tokens));
    const VersionRow *version = read_version_number(preprocessor, tokens, directive);
    Profile profile = version ? read_profile(preprocessor, tokens + 1, version) : PROFILE_CORE;
    if (context->options.forced_version && tokens->kind != TOKEN_END && is_spelled(tokens + 1, "compatibility"))
        profile = PROFILE_COMPATIBILITY;
    if (profile == PROFILE_ES && version->number > 100)
        check_first_line(context, directive);
    if (is_assumed)
        forget_assumed_version(context);
    set_version(preprocessor, version ? version->number : 460, profile);
    if (!is_assumed)
        open_preamble(preprocessor);
}

static void set_behaviour(uint8_t *behaviours, Extension extension, Behaviour behaviour)
{
    behaviours[extension] = (uint8_t)behaviour;
    /* Turning an extension off or down leaves alone what it implies, which may have been asked for by name. */
    for (const uint16_t *implied = &extension_lists[extension_rows[extension].implies]; *implied; implied++)
        if (behaviours[*implied] < behaviour)
            set_behaviour(behaviours, *implied, behaviour);
}

/* '#extension all : warn'. GLSL 4.60, 3.3: "all" means the extensions that the compiler supports, which depends on the
 * version and the client. */
static void warn_of_all(const Context *context, uint8_t *behaviours, Location location)
{
    for (Extension extension = 1; extension < EXTENSION_COUNT; extension++)
        if (behaviours[extension] >= BEHAVIOUR_WARN)
            behaviours[extension] = BEHAVIOUR_WARN;
        else if (is_in_language(context, extension_rows[extension].availability, location))
            behaviours[extension] = BEHAVIOUR_WARN_UNNAMED;
}

static void report_unsupported(Context *context, const Token *name, bool required)
{
    /* Build scripts match these exact words to probe for an extension. */
    (required ? report_error : report_warning)(context, token_range(name), "extension not supported: %s",
                                               name->name->text);
    if (name->name->word->extension) {
        report_label(context, context->options.without_spirv ? "it is not for this version of GLSL"
                                                             : "it has no form in SPIR-V");
        return;
    }
    Suggestion suggestion = start_suggestion(name->name->text);
    for (Extension extension = 1; extension < EXTENSION_COUNT; extension++)
        offer_suggestion(&suggestion, extension_name(extension));
    report_suggestion(context, suggestion.best);
}

/* Whether #extension must refuse a known extension. For a driver, the extension must exist in this version. For
 * SPIR-V, only those that have no form in SPIR-V are refused: as in glslc, the version does not matter, and shared
 * headers rely on that. */
static bool is_unsupported(const Preprocessor *preprocessor, Extension extension, Location location)
{
    const Context *context = preprocessor->context;
    if (has_no_client(preprocessor))
        return false;
    Availability availability = extension_rows[extension].availability;
    if (context->options.without_spirv)
        return !is_in_language(context, availability, location);
    while (availability && conditions[availability].language_modes != LANGUAGE_MODE_NATIVE)
        availability = conditions[availability].also;
    return availability;
}

void handle_extension(Preprocessor *preprocessor, Range directive)
{
    Context *context = preprocessor->context;
    const Token *name = read_line(preprocessor), *word = name + 2;
    keep_directive(preprocessor, directive, "extension");
    if (report_stray_in_line(preprocessor))
        return;
    if (preprocessor->line.count < 3 || name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_COLON) {
        report_error(context, directive, "'#extension' is written '#extension NAME : require'");
        return;
    }
    expect_end_of_line(preprocessor, word + 1, "extension");
    if (preprocessor->code_started && context->options.without_spirv && !has_no_client(preprocessor) &&
        context->profile == PROFILE_ES)
        report_error(context, directive, "in GLSL ES, '#extension' must come before all code: move it up");
    bool required = is_spelled(word, "require");
    Behaviour behaviour = required || is_spelled(word, "enable") ? BEHAVIOUR_ENABLE
                          : is_spelled(word, "warn")             ? BEHAVIOUR_WARN
                                                                 : BEHAVIOUR_DISABLE;
    if (behaviour == BEHAVIOUR_DISABLE && !is_spelled(word, "disable")) {
        report_error(context, token_range(word), "unknown behaviour '%s': use 'require', 'enable', 'warn' or 'disable'",
                     token_spelling(word));
        return;
    }

    uint8_t *behaviours = arena_copy(context->arena, preprocessor->behaviours, EXTENSION_COUNT);
    Extension extension = name->name->word->extension;
    if (is_spelled(name, "all")) {
        if (behaviour == BEHAVIOUR_ENABLE)
            report_error(context, token_range(word), "'all' can only be set to 'warn' or 'disable'");
        else if (behaviour == BEHAVIOUR_WARN)
            warn_of_all(context, behaviours, directive.begin);
        else
            memset(behaviours, BEHAVIOUR_DISABLE, EXTENSION_COUNT);
    } else if (!extension || is_unsupported(preprocessor, extension, directive.begin)) {
        report_unsupported(context, name, required);
    } else {
        set_behaviour(behaviours, extension, behaviour);
    }
    preprocessor->behaviours = behaviours;
    add_mark(context->arena, &context->sources, current_file(preprocessor)->source, next_mark(preprocessor));
}
