#include "base/availability.h"

static Behaviour behaviour_at(const Context *context, Extension extension, Location location)
{
    return mark_at(&context->sources, location)->behaviours[extension];
}

bool is_extension_enabled(const Context *context, Extension extension, Location location)
{
    return behaviour_at(context, extension, location) != BEHAVIOUR_DISABLE;
}

bool is_extension_requested(const Context *context, Extension extension, Location location)
{
    return behaviour_at(context, extension, location) >= BEHAVIOUR_WARN;
}

static uint32_t first_version(const Context *context, const Condition *condition)
{
    return context->profile == PROFILE_ES ? condition->es_version : condition->desktop_version;
}

static uint32_t removing_version(const Context *context, const Condition *condition)
{
    return context->profile == PROFILE_ES ? condition->es_until : condition->desktop_until;
}

static uint32_t language_modes_of(const Context *context)
{
    return context->options.language_modes |
           (context->profile == PROFILE_COMPATIBILITY ? LANGUAGE_MODE_COMPATIBILITY : 0);
}

/* BEHAVIOUR_ENABLE if the condition holds outright, and otherwise the best behaviour of its extensions. */
static Behaviour evaluate(const Context *context, const Condition *condition, Location location)
{
    uint32_t version = first_version(context, condition);
    if ((version && context->version >= version) || condition->stages >> context->stage & 1 ||
        (condition->spirv_version && context->options.spirv_version >= condition->spirv_version) ||
        condition->clients >> context->options.client & 1 || condition->language_modes & language_modes_of(context) ||
        context->version < removing_version(context, condition))
        return BEHAVIOUR_ENABLE;
    Behaviour best = BEHAVIOUR_DISABLE;
    if (condition->extensions) {
        const uint8_t *behaviours = mark_at(&context->sources, location)->behaviours;
        for (const uint16_t *extension = &extension_lists[condition->extensions]; *extension; extension++)
            if (behaviours[*extension] > best)
                best = behaviours[*extension];
    }
    return best;
}

static bool is_about_language(const Condition *condition)
{
    return condition->desktop_version || condition->es_version || condition->extensions || condition->clients ||
           condition->desktop_until || condition->es_until ||
           condition->language_modes & (LANGUAGE_MODE_NATIVE | LANGUAGE_MODE_SPIRV);
}

static bool holds(const Context *context, Availability availability, Location location, Behaviour least)
{
    for (; availability; availability = conditions[availability].also)
        if (evaluate(context, &conditions[availability], location) < least)
            return false;
    return true;
}

bool is_available(const Context *context, Availability availability, Location location)
{
    return holds(context, availability, location, BEHAVIOUR_WARN_UNNAMED);
}

bool is_requested(const Context *context, Availability availability, Location location)
{
    return holds(context, availability, location, BEHAVIOUR_WARN);
}

bool is_in_language(const Context *context, Availability availability, Location location)
{
    for (; availability; availability = conditions[availability].also) {
        const Condition *condition = &conditions[availability];
        if (is_about_language(condition) && evaluate(context, condition, location) == BEHAVIOUR_DISABLE)
            return false;
    }
    return true;
}

bool is_in_version(const Context *context, Availability availability, Location location)
{
    for (; availability; availability = conditions[availability].also) {
        const Condition *condition = &conditions[availability];
        if (!condition->clients && is_about_language(condition) &&
            evaluate(context, condition, location) == BEHAVIOUR_DISABLE)
            return false;
    }
    return true;
}

uint32_t distance_from_available(const Context *context, Availability availability, Location location)
{
    uint32_t distance = 0;
    for (; availability; availability = conditions[availability].also) {
        const Condition *condition = &conditions[availability];
        if (evaluate(context, condition, location) == BEHAVIOUR_DISABLE)
            distance += condition->extensions || condition->spirv_version || first_version(context, condition) ? 1 : 8;
    }
    return distance;
}

/* The first of the condition's extensions that this version of the language could enable, or 0. */
static Extension helpful_extension(const Context *context, const Condition *condition, Location location)
{
    for (const uint16_t *extension = &extension_lists[condition->extensions]; *extension; extension++)
        if (is_in_language(context, extension_rows[*extension].availability, location))
            return *extension;
    return 0;
}

static Extension forgiven_extension(const Context *context, const Condition *condition, Location location)
{
    return context->options.relaxed_errors ? helpful_extension(context, condition, location) : 0;
}

bool is_tolerably_available(const Context *context, Availability availability, Location location)
{
    for (; availability; availability = conditions[availability].also) {
        const Condition *condition = &conditions[availability];
        if (evaluate(context, condition, location) == BEHAVIOUR_DISABLE &&
            !forgiven_extension(context, condition, location))
            return false;
    }
    return true;
}

static const char *describe_stages(Context *context, uint32_t stages)
{
    Text text = {0};
    for (Stage stage = STAGE_VERTEX; stage < STAGE_COUNT; stage++)
        if (stages >> stage & 1)
            text_format(context->arena, &text, "%s%s",
                        !text.count            ? ""
                        : stages >> stage == 1 ? " and "
                                               : ", ",
                        stage_description(stage));
    return text.items;
}

static void append_alternatives(Context *context, Text *text, const Condition *condition)
{
    const char *formats[] = {"GLSL %u", "ESSL %u", "GLSL before %u", "ESSL before %u", "SPIR-V 1.%u"};
    uint32_t numbers[] = {condition->desktop_version, condition->es_version, condition->desktop_until,
                          condition->es_until, condition->spirv_version % 10};
    uint32_t start = text->count;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (numbers[i])
            text_format(context->arena, text, "%s%s", text->count > start ? " or " : "",
                        arena_format(context->arena, formats[i], numbers[i]));
    for (const uint16_t *extension = &extension_lists[condition->extensions]; *extension; extension++)
        text_format(context->arena, text, "%s%s", text->count > start ? " or " : "", extension_name(*extension));
    if (condition->stages)
        text_format(context->arena, text, "%s%s shaders", text->count > start ? " or " : "",
                    describe_stages(context, condition->stages));
    if (condition->clients)
        text_format(context->arena, text, "%s%s", text->count > start ? " or " : "",
                    condition->clients >> CLIENT_VULKAN & 1 ? "Vulkan" : "OpenGL");
}

const char *describe_availability(Context *context, Availability availability)
{
    Text all = {0};
    for (; availability; availability = conditions[availability].also) {
        Text one = {0};
        append_alternatives(context, &one, &conditions[availability]);
        if (one.count)
            text_format(context->arena, &all, "%s%s", all.count ? "; " : "", one.items);
    }
    return all.items;
}

static void explain_spirv_version(Context *context, uint32_t needed, Range range, const char *subject)
{
    if (needed <=
        context->reported_spirv_version) { /* an earlier error already asked for this version or a later one */
        repeat_error(context);
        return;
    }
    context->reported_spirv_version = needed;
    report_error(context, range, "%s needs SPIR-V 1.%u, but the target is SPIR-V 1.%u", subject, needed % 10,
                 context->options.spirv_version % 10);
    report_note(context, NO_RANGE, "%s", advise_spirv_version(context, needed));
}

static void explain(Context *context, const Condition *condition, Range range, const char *subject)
{
    Extension extension = helpful_extension(context, condition, range.begin);
    uint32_t version = first_version(context, condition);
    const char *es = context->profile == PROFILE_ES ? " es" : "";
    uint32_t until = removing_version(context, condition);
    bool is_relaxed = condition->language_modes & LANGUAGE_MODE_RELAXED;
    const char *relax = is_relaxed ? advise(context, ADVICE_relaxed_vulkan) : "";
    if (until && !version && (!extension || condition->language_modes & LANGUAGE_MODE_COMPATIBILITY)) {
        report_error(context, range, "%s was removed in version %u%s", subject, until, es);
        if (condition->language_modes & LANGUAGE_MODE_COMPATIBILITY && context->options.takes_every_version &&
            context->version >= 150 && !*es)
            report_note(context, NO_RANGE, "'#version %u compatibility' still has it", context->version);
    } else if (extension) {
        report_error(context, range, "required extension not requested: %s", extension_name(extension));
        report_label(context, "needed for %s", subject);
        LAST(&context->diagnostics).extension = extension_name(extension);
        report_note(context, NO_RANGE, "add '#extension %s : require' after '#version'%s", extension_name(extension),
                    version ? arena_format(context->arena, ", or use '#version %u%s'", version, es) : "");
    } else if (version) {
        report_error(context, range, "%s needs '#version %u%s' or later, but this is version %u%s", subject, version,
                     es, context->version, es);
    } else if (condition->spirv_version) {
        explain_spirv_version(context, condition->spirv_version, range, subject);
    } else if (condition->stages) {
        report_error(context, range, "%s is not available in %s shaders", subject, stage_description(context->stage));
        report_note(context, NO_RANGE, "only %s shaders have it", describe_stages(context, condition->stages));
    } else if (condition->language_modes & LANGUAGE_MODE_NATIVE) {
        report_error(context, range, "%s is not available in SPIR-V%s%s", subject,
                     is_relaxed ? " without the relaxed rules: " : "", relax);
    } else if (condition->language_modes == LANGUAGE_MODE_SPIRV && !condition->extensions &&
               !condition->desktop_version && !condition->desktop_until) {
        report_error(context, range, "%s exists only in SPIR-V: %s", subject, advise(context, ADVICE_spirv));
    } else if (condition->clients) {
        bool vulkan = context->options.client == CLIENT_VULKAN;
        report_error(context, range, "%s is not available in GLSL for %s", subject, vulkan ? "Vulkan" : "OpenGL");
        report_note(context, NO_RANGE, "%s%s%s", advise(context, vulkan ? ADVICE_opengl : ADVICE_vulkan),
                    is_relaxed ? ", or " : "", relax);
    } else if (condition->extensions &&
               first_version(context,
                             &conditions[extension_rows[extension_lists[condition->extensions]].availability])) {
        report_error(context, range, "%s needs %s, which '#version %u%s' cannot enable", subject,
                     extension_name(extension_lists[condition->extensions]), context->version, es);
    } else {
        report_error(context, range, "%s is not available in %s", subject, *es ? "GLSL ES" : "desktop GLSL");
    }
}

static void warn_of_use(Context *context, const Condition *condition, Behaviour behaviour, Range range,
                        const char *subject)
{
    const uint16_t *extension = &extension_lists[condition->extensions];
    while (behaviour_at(context, *extension, range.begin) != behaviour)
        extension++;
    report_warning(context, range, "extension %s is used for %s", extension_name(*extension), subject);
}

bool require_available(Context *context, Availability availability, Range range, const char *format, ...)
{
    for (; availability; availability = conditions[availability].also) {
        const Condition *condition = &conditions[availability];
        Behaviour behaviour = evaluate(context, condition, range.begin);
        if (behaviour == BEHAVIOUR_ENABLE)
            continue;
        va_list arguments;
        va_start(arguments, format);
        const char *subject = arena_format_list(context->arena, format, arguments);
        va_end(arguments);
        Extension forgiven = forgiven_extension(context, condition, range.begin);
        if (behaviour != BEHAVIOUR_DISABLE) {
            warn_of_use(context, condition, behaviour, range, subject);
        } else if (forgiven) {
            report_warning(context, range, "%s needs '#extension %s : require'", subject, extension_name(forgiven));
        } else {
            explain(context, condition, range, subject);
            return false;
        }
    }
    return true;
}
