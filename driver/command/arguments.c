#include "driver/command/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/spelling.h"

/* Every short flag is near every other. */
enum { SHORTEST_SUGGESTION = 4 };

/* One word of a list that is separated by single spaces. It is empty past the last. */
typedef struct {
    const char *text;
    size_t length;
} Item;

static Item first_item(const char *list)
{
    return (Item){list, strcspn(list, " ")};
}

static Item next_item(Item item)
{
    return first_item(item.text + item.length + (item.text[item.length] == ' '));
}

static bool starts_with_item(const char *text, Item item)
{
    return strncmp(text, item.text, item.length) == 0;
}

typedef struct {
    const Flag *flag;
    size_t length;
} Match;

/* The longest spelling wins, so that -MF is not -M with something after it. */
static void match_flags(const Flag *flags, const char *argument, Match *best)
{
    /* Nothing is longer than a match of the whole argument. */
    for (const Flag *flag = flags; flag->spellings && argument[best->length]; flag++) {
        bool may_be_joined = flag->form == VALUE_JOINED || flag->form == VALUE_EITHER;
        for (Item item = first_item(flag->spellings); item.length; item = next_item(item))
            if (item.length > best->length && starts_with_item(argument, item) &&
                (may_be_joined || !argument[item.length]))
                *best = (Match){flag, item.length};
    }
}

static void offer_flags(Arena *arena, const Flag *flags, Suggestion *suggestion)
{
    for (const Flag *flag = flags; flag->spellings; flag++)
        for (Item item = first_item(flag->spellings); item.length; item = next_item(item))
            if (flag->help && item.length >= SHORTEST_SUGGESTION)
                offer_suggestion(suggestion, arena_string(arena, item.text, item.length));
}

static _Noreturn void fail_unknown(const Command *command, const char *argument)
{
    size_t length = strcspn(argument, "=");
    Suggestion suggestion = start_suggestion(arena_string(command->arena, argument, length + (argument[length] != 0)));
    offer_flags(command->arena, dialect_of(command)->flags, &suggestion);
    offer_flags(command->arena, link_flags, &suggestion);
    offer_flags(command->arena, common_flags, &suggestion);
    if (suggestion.best)
        fail(command, "unknown option '%s': did you mean '%s'?", argument, suggestion.best);
    fail(command, "unknown option '%s': see '%s --help'", argument, command->program);
}

static void parse_flag(Arguments *arguments)
{
    Match match = {0};
    match_flags(dialect_of(arguments->command)->flags, arguments->argument, &match);
    match_flags(link_flags, arguments->argument, &match);
    match_flags(common_flags, arguments->argument, &match);
    if (!match.flag)
        fail_unknown(arguments->command, arguments->argument);
    arguments->flag = match.flag;
    const char *value = arguments->argument + match.length;
    if (!*value && (match.flag->form == VALUE_SEPARATE || match.flag->form == VALUE_EITHER))
        value = take_value(arguments);
    match.flag->handle(arguments, value);
}

/* glslang passes over the options of the relaxed rules where those are off. */
static void check_relaxed_flags(Command *command)
{
    glslcc_options *options = &command->options;
    if (options->relaxed_vulkan && options->opengl)
        fail(command, "'-R' relaxes the rules of Vulkan, so it needs a Vulkan target");
    if (!options->relaxed_vulkan &&
        (options->backing_count || options->uniform_block.name || options->counter_block.name)) {
        warn(command, "the options that name, place or back a block have no effect without -R");
        options->backing_count = 0;
    }
}

/* glslang takes these with one stage too. */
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
    options->reflect = command->reflection_path;
    if (!options->spirv_version)
        options->spirv_version = arguments->environment_spirv_version;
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

void parse_arguments(Command *command, const char *const *words)
{
    const Dialect *dialect = dialect_of(command);
    Arguments arguments = {.command = command,
                           .arena = command->arena,
                           .next = expand_response_files(command, words),
                           .environment_spirv_version = 10};
    if (command->is_glslang)
        use_glslang_limits(&arguments);
    for (bool only_inputs = false; (arguments.argument = *arguments.next++);) {
        const char *argument = arguments.argument;
        if (only_inputs || argument[0] != '-' || is_standard_stream(argument))
            dialect->add_input(&arguments, argument);
        else if (strcmp(argument, "--") == 0)
            only_inputs = true;
        else
            parse_flag(&arguments);
    }
    if (command->product == PRODUCT_NONE)
        settle_check(&arguments);
    dialect->finish(&arguments);
    finish_options(&arguments);
}

void set_switch(Arguments *arguments, const char *value)
{
    (void)value;
    *(bool *)((char *)arguments->command + arguments->flag->detail) = true;
}

void store_value(Arguments *arguments, const char *value)
{
    if (!*value)
        fail(arguments->command, "'%s' needs a value that is not empty", arguments->argument);
    *(const char **)((char *)arguments + arguments->flag->detail) = value;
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
    for (Item item = first_item(choices); item.length; item = next_item(item), position++)
        if (starts_with_item(value, item) && !value[item.length])
            return position;
    fail(arguments->command, "invalid value '%s' in '%s': use one of %s", value, arguments->argument, choices);
}

bool is_identifier(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_')
            return false;
    return length && !isdigit((unsigned char)text[0]);
}
