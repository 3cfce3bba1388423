/* The flags that are glslcc's own, and the handlers that both dialects share. */

#include "base/options.h"
#include "driver/command/arguments.h"

enum { MOST_THREADS = 1024 };

void add_input(Arguments *arguments, const char *path)
{
    if (has_suffix(path, ".hlsl"))
        fail(arguments->command, "'%s' is HLSL, and glslcc compiles only GLSL", path);

    PUSH(arguments->arena, &arguments->command->inputs, (Input){.path = path, .stage = arguments->stage});
}

void add_include_folder(Arguments *arguments, const char *value)
{
    PUSH(arguments->arena, &arguments->command->include_folders, value);
}

static void check_macro(Arguments *arguments, const char *text, size_t name_length)
{
    if (!is_identifier(text, name_length))
        fail(arguments->command, "'%.*s' in '%s' is not the name of a macro", (int)name_length, text,
             arguments->argument);
    if (strpbrk(text, "\r\n") || has_suffix(text, "\\"))
        fail(arguments->command, "the definition of '%.*s' must be a single line", (int)name_length, text);
}

/* As in both peers, a macro without a value is empty. A later definition replaces an earlier one. */
void define_macro(Arguments *arguments, const char *value)
{
    Text *preamble = &arguments->preamble;
    size_t name_length = strcspn(value, "(="), head_length = strcspn(value, "=");
    check_macro(arguments, value, name_length);
    const char *head = arena_format(arguments->arena, "#define %.*s ", (int)head_length, value);
    if (preamble->items && strstr(preamble->items, head))
        text_format(arguments->arena, preamble, "#undef %.*s\n", (int)name_length, value);
    text_format(arguments->arena, preamble, "%s%s\n", head, value[head_length] ? value + head_length + 1 : "");
}

void undefine_macro(Arguments *arguments, const char *value)
{
    check_macro(arguments, value, strlen(value));
    text_format(arguments->arena, &arguments->preamble, "#undef %s\n", value);
}

const char *parse_stage(Arguments *arguments, const char *value)
{
#define STAGE_CHOICE(constant, word, suffix, description) " " suffix
    if (!stage_named(value))
        fail(arguments->command, "invalid stage '%s' in '%s': use one of" STAGES(STAGE_CHOICE), value,
             arguments->argument);
    return value;
}

void set_stage(Arguments *arguments, const char *value)
{
    arguments->stage = parse_stage(arguments, value);
}

void set_language_version(Arguments *arguments, const char *value)
{
    uint32_t version;
    Profile profile;
    if (!parse_language_version(value, &version, &profile))
        fail(arguments->command, "invalid value '%s' in '%s': use " LANGUAGE_VERSIONS, value, arguments->argument);
    arguments->command->options.version = value;
}

void set_environment(Arguments *arguments, const char *value)
{
    static const struct {
        bool opengl;
        uint8_t vulkan_version, spirv_version;
    } environments[] = {{false, 10, 10}, {false, 10, 10}, {false, 11, 13}, {false, 12, 15},
                        {false, 13, 16}, {false, 14, 16}, {true, 0, 10},   {true, 0, 10}};
    unsigned choice =
        parse_choice(arguments, value, "vulkan vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4 opengl opengl4.5");
    arguments->command->options.opengl = environments[choice].opengl;
    arguments->command->options.vulkan_version = environments[choice].vulkan_version;
    arguments->environment_spirv_version = environments[choice].spirv_version;
    arguments->has_client = true;
}

void set_optimization(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->options.optimization = (glslcc_optimization)arguments->flag->detail;
}

/* The flags add up, whatever their order, and undo an earlier -g0. */
void set_debug_info(Arguments *arguments, const char *value)
{
    (void)value;
    glslcc_options *options = &arguments->command->options;
    if (arguments->flag->detail > options->debug_info)
        options->debug_info = (glslcc_debug_info)arguments->flag->detail;
    options->strip_names = false;
}

/* The flag that stops the pipeline soonest wins, whatever their order. */
void set_product(Arguments *arguments, const char *value)
{
    (void)value;
    Product earlier = arguments->command->product;
    if (earlier != PRODUCT_MODULE && (earlier == PRODUCT_NONE) != (arguments->flag->detail == PRODUCT_NONE))
        fail(arguments->command, "a check writes nothing, so '%s' conflicts with an earlier option",
             arguments->argument);
    if (arguments->flag->detail > earlier)
        arguments->command->product = (Product)arguments->flag->detail;
}

static void check_without_spirv(Arguments *arguments, const char *value)
{
    arguments->command->options.without_spirv = true;
    set_product(arguments, value);
}

void refuse_hlsl(Arguments *arguments, const char *value)
{
    (void)value;
    fail(arguments->command, "'%s' is for HLSL, and glslcc compiles only GLSL", arguments->argument);
}

static void set_reflection_path(Arguments *arguments, const char *value)
{
    if (!*value)
        fail(arguments->command, "'--reflect=' needs the name of a file, or '-'");
    arguments->command->reflection_path = value;
}

static void set_thread_count(Arguments *arguments, const char *value)
{
    arguments->command->thread_count = (unsigned)parse_integer(arguments, value, 1, MOST_THREADS);
}

static void set_message_style(Arguments *arguments, const char *value)
{
    arguments->command->message_style = (MessageStyle)parse_choice(arguments, value, "text glslang json");
}

static void add_warning(Arguments *arguments, const char *value)
{
    const char **list = &arguments->command->options.warnings,
               *fault = choose_warning(arguments->arena, &(WarningChoices){0}, value);
    if (fault)
        fail(arguments->command, "%s", fault);
    *list = arena_format(arguments->arena, "%s %s", *list ? *list : "", value);
}

static void set_colour(Arguments *arguments, const char *value)
{
    arguments->command->colour = (Colour)parse_choice(arguments, value, "auto always never");
}

/* clang-format off */
static const Flag flags[] = {
    {"", .help = "Beyond glslc and glslang"},
    {"--reflect=", VALUE_JOINED, "FILE", set_reflection_path, 0, "describe the module's interface in JSON"},
    {"-fsyntax-only", VALUE_NONE, NULL, set_product, PRODUCT_NONE, "only check each input, which needs no 'main'"},
    {"--no-spirv", VALUE_NONE, NULL, check_without_spirv, PRODUCT_NONE, "only check each input, as an OpenGL driver would"},
    {"--validate", SETS(validate), "check the module with spirv-val before writing it"},
    {"-pedantic --pedantic", SETS(options.pedantic), "enforce the rules of the specification that glslc does not"},
    {"-W", VALUE_JOINED, "NAME", add_warning, 0, "turn on a warning, or 'all'; likewise -Wno-NAME and -Werror=NAME"},
    {"-j", VALUE_EITHER, "N", set_thread_count, 0, "compile N inputs at a time"},
    {"-MP", SETS(phony_targets), "add a target for each header, so Make survives its deletion"},
    {"-gVS", VALUE_NONE, NULL, set_debug_info, GLSLCC_DEBUG_FULL, "debug information for source-level debuggers"},
    {"-fno-promote-variables", SETS(options.keep_variables), "keep variables in memory, and share no expressions"},
    {"-fdiagnostics-format=", VALUE_JOINED, "FORMAT", set_message_style, 0, "text, glslang or json"},
    {"-fdiagnostics-color=", VALUE_JOINED, "WHEN", set_colour, 0, "auto, always or never"},
    {"--list-extensions", VALUE_NONE, NULL, print_extensions, 0, "print the supported GLSL extensions"},
    {"-h --help", VALUE_NONE, NULL, print_help, 0, "print this text"},
    {NULL},
};
/* clang-format on */

const Flag *const common_flags = flags;
