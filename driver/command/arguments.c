#include "driver/command/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/spelling.h"

/* Any short flag is one edit away from the others, so none of them is a useful suggestion. */
enum { SHORTEST_SUGGESTION = 4 };

static _Noreturn void fail_unknown(const Command *command, const char *argument)
{
    Arena *arena = command->arena;
    size_t length = strcspn(argument, "=");
    Suggestion suggestion = start_suggestion(arena_string(arena, argument, length + (argument[length] != 0)));
    for (const Flag *flag = all_flags; flag < all_flags + flag_count; flag++)
        FOR_EACH_SPELLING(spelling, spellings_of(command, flag))
            if (*flag->help && spelling.length >= SHORTEST_SUGGESTION)
                offer_suggestion(&suggestion, arena_string(arena, spelling.text, spelling.length));
    if (suggestion.best)
        fail(command, "unknown option '%s': did you mean '%s'?", argument, suggestion.best);
    fail(command, "unknown option '%s': see '%s --help'", argument, command->program);
}

static uint64_t initial_bit(const char *spelling)
{
    return (uint64_t)1 << (spelling[1] & 63);
}

/* The longest spelling wins, so that -MF is not -M with something after it. */
static void parse_flag(Arguments *arguments)
{
    const char *argument = arguments->argument;
    FlagSpelling best = {0};
    for (size_t i = 0; i < flag_count && argument[best.length]; i++) {
        uint64_t *initials = &arguments->initials[i];
        if (*initials && !(*initials & initial_bit(argument)))
            continue;
        FOR_EACH_SPELLING(spelling, spellings_of(arguments->command, &all_flags[i])) {
            *initials |= initial_bit(spelling.text);
            if (spelling.length > best.length && spelling.text[1] == argument[1] &&
                strncmp(argument, spelling.text, spelling.length) == 0 &&
                (spelling.may_be_joined || !argument[spelling.length])) {
                best = spelling;
                arguments->flag = &all_flags[i];
            }
        }
    }
    if (!best.length)
        fail_unknown(arguments->command, argument);
    const char *value = argument + best.length;
    if (!*value && best.may_be_separate && *arguments->flag->value_name)
        value = take_value(arguments);
    arguments->flag->handle(arguments, value);
}

/* Without -R, glslang ignores the flags that belong to it, so they get a warning and no error. */
static void check_relaxed_flags(Command *command)
{
    glslcc_options *options = &command->options;
    if (options->relaxed_vulkan && options->opengl)
        fail(command, "'-R' relaxes the rules of Vulkan, so it needs a Vulkan target");
    if (!options->relaxed_vulkan &&
        (options->backing_count || options->uniform_block.name || options->counter_block.name)) {
        command->warning = "the options that name, place or back a block have no effect without -R";
        options->backing_count = 0;
    }
}

/* These flags need several stages, but glslang accepts them with one, so its dialect does too. */
static void check_pipeline_flags(const Command *command)
{
    const glslcc_options *options = &command->options;
    if ((!options->require_outputs && !options->remove_unread_outputs) || options->preprocess_only ||
        (command->links && (command->is_glslang || command->inputs.count > 1)))
        return;
    fail(command, "'%s' compares the stages of a pipeline: give them together, with %s",
         options->require_outputs ? "--validate-io" : "--lto", command->is_glslang ? "-l" : "'-c --link'");
}

static void finish_options(Arguments *arguments)
{
    Command *command = arguments->command;
    glslcc_options *options = &command->options;
    FOR_EACH(path, &command->preludes) /* as in gcc, after every -D and -U */
        text_format(arguments->arena, &arguments->preamble, "#include \"%s\"\n", *path);
    options->preamble = arguments->preamble.items;
    options->limits = arguments->limits.items;
    options->limit_count = arguments->limits.count;
    options->binding_bases = arguments->binding_bases.items;
    options->binding_base_count = arguments->binding_bases.count;
    options->default_sets = arguments->default_sets.items;
    options->default_set_count = arguments->default_sets.count;
    options->uniform_locations = arguments->uniform_locations.items;
    options->uniform_location_count = arguments->uniform_locations.count;
    options->backings = arguments->backings.items;
    options->backing_count = arguments->backings.count;
    options->preprocess_only = command->product == PRODUCT_PREPROCESSED || command->product == PRODUCT_DEPENDENCIES;
    options->dependencies_only = command->product == PRODUCT_DEPENDENCIES;
    options->reflect = command->reflection_path;
    if (!options->spirv_version)
        options->spirv_version = glslcc_usual_spirv_version(options->vulkan_version);
    if ((options->preprocess_only || command->product == PRODUCT_NONE) && (options->reflect || command->validate))
        fail(command, "'%s' needs a module, and %s makes none", options->reflect ? "--reflect" : "--validate",
             options->preprocess_only ? "preprocessing" : "checking");
    command->links &= !options->preprocess_only;
    check_relaxed_flags(command);
    check_pipeline_flags(command);
    FOR_EACH(input, &command->inputs)
        if (has_suffix(input->path, ".spvasm") && (options->reflect || (command->links && command->inputs.count > 1)))
            fail(command, "'%s' is SPIR-V assembly, which cannot be %s", input->path,
                 options->reflect ? "reflected" : "linked: use spirv-link");
}

/* For -fsyntax-only and --no-spirv. */
static void settle_check(const Arguments *arguments)
{
    Command *command = arguments->command;
    command->options.syntax_only = true;
    if (arguments->output || arguments->depfile || arguments->writes_depfile || command->format != FORMAT_BINARY)
        fail(command, "a check writes nothing: leave out the options that describe an output");
    if (command->options.without_spirv && (arguments->has_client || command->options.spirv_version))
        fail(command, "'--no-spirv' has no target: to check for one, use -fsyntax-only");
}

static bool wants_colour(const Command *command)
{
    if (command->colour == COLOUR_NEVER)
        return false;
    const char *refusal = getenv("NO_COLOR");
    return (is_terminal() && !(refusal && *refusal)) || command->colour == COLOUR_ALWAYS;
}

static void read_words(Arguments *arguments, const char *const *words)
{
    arguments->next = words;
    for (bool only_inputs = false; (arguments->argument = *arguments->next++);) {
        const char *argument = arguments->argument;
        if (only_inputs || argument[0] != '-' || is_standard_stream(argument))
            dialect_of(arguments->command)->add_input(arguments, argument);
        else if (strcmp(argument, "--") == 0)
            only_inputs = true;
        else
            parse_flag(arguments);
    }
}

static Arguments start_arguments(Command *command)
{
    Arguments arguments = {
        .command = command, .arena = command->arena, .initials = NEW_ARRAY(command->arena, uint64_t, flag_count)};
    command->message_style = command->is_glslang ? MESSAGES_GLSLANG : MESSAGES_TEXT;
    if (command->is_glslang)
        use_glslang_limits(&arguments);
    return arguments;
}

static void finish_arguments(Arguments *arguments)
{
    if (arguments->command->product == PRODUCT_NONE)
        settle_check(arguments);
    dialect_of(arguments->command)->finish(arguments);
    finish_options(arguments);
}

void parse_arguments(Command *command, const char *const *words)
{
    Arguments arguments = start_arguments(command);
    read_words(&arguments, expand_response_files(command, words));
    finish_arguments(&arguments);
}

const char *const *parse_own_arguments(Command *command, const char *const *words)
{
    Arguments arguments = start_arguments(command);
    read_words(&arguments, words = expand_response_files(command, words));
    if (command->batch_path) {
        command->batch_depfile = arguments.depfile;
        command->batch_target = arguments.target;
    } else {
        finish_arguments(&arguments);
    }
    command->options.colour = wants_colour(command);
    return words;
}

void parse_batch_line(Command *command, const char *const *outer_words, const char *const *words)
{
    Arguments arguments = start_arguments(command);
    read_words(&arguments, outer_words);
    command->batch_path = NULL;
    command->thread_count = 0;
    read_words(&arguments, expand_response_files(command, words));
    if (command->batch_path)
        fail(command, "a line of a batch cannot start another batch");
    if (command->thread_count)
        fail(command, "'-j' applies to the whole batch: give it beside '--batch', and not in a line");
    finish_arguments(&arguments);
    command->options.colour =
        command->colour == command->batch->colour ? command->batch->options.colour : wants_colour(command);
}

const char *take_value(Arguments *arguments)
{
    if (!*arguments->next)
        fail(arguments->command, "'%s' needs a value: %s", arguments->argument, arguments->flag->value_name);
    return *arguments->next++;
}

int64_t parse_integer(Arguments *arguments, const char *text, int64_t least, int64_t most)
{
    char *end;
    int64_t number = strtoll(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        fail(arguments->command, "invalid value '%s' in '%s': use a number from %" PRId64 " to %" PRId64, text,
             arguments->argument, least, most);
    return number;
}

unsigned parse_choice(Arguments *arguments, const char *value, const char *choices)
{
    unsigned position = 0;
    FOR_EACH_SPELLING(choice, choices) {
        if (strncmp(value, choice.text, choice.length) == 0 && !value[choice.length])
            return position;
        position++;
    }
    fail(arguments->command, "invalid value '%s' in '%s': use one of %s", value, arguments->argument, choices);
}

bool is_identifier(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_')
            return false;
    return length && !isdigit((unsigned char)text[0]);
}
