/* The table of flags, and their handlers. Those for bindings are in bindings.c, and those for limits in limits.c. */
#include "base/options.h"
#include "driver/command/arguments.h"

enum { MOST_THREADS = 1024 };

/* The handler and detail of a row that sets a bool of the Command or of the Arguments, or a string of the Arguments. */
#define SETS(field) set_switch, offsetof(Command, field)
#define NOTES(field) set_arguments_switch, offsetof(Arguments, field)
#define STORES(field) store_value, offsetof(Arguments, field)

static void set_switch(Arguments *arguments, const char *value)
{
    (void)value;
    *(bool *)((char *)arguments->command + arguments->flag->detail) = true;
}

static void store_value(Arguments *arguments, const char *value)
{
    if (!*value)
        fail(arguments->command, "'%s' needs a value that is not empty", arguments->argument);
    *(const char **)((char *)arguments + arguments->flag->detail) = value;
}

static void set_arguments_switch(Arguments *arguments, const char *value)
{
    (void)value;
    *(bool *)((char *)arguments + arguments->flag->detail) = true;
}

static void refuse_hlsl(Arguments *arguments, const char *value)
{
    (void)value;
    fail(arguments->command, "'%s' is for HLSL, and glslcc compiles only GLSL", arguments->argument);
}

/* Both dialects */

void add_input(Arguments *arguments, const char *path)
{
    if (has_suffix(path, ".hlsl"))
        fail(arguments->command, "'%s' is HLSL, and glslcc compiles only GLSL", path);

    PUSH(arguments->arena, &arguments->command->inputs, (Input){.path = path, .stage = arguments->stage});
}

static void add_include_folder(Arguments *arguments, const char *value)
{
    PUSH(arguments->arena, &arguments->command->include_folders, value);
}

static void add_prelude(Arguments *arguments, const char *value)
{
    if (!*value || strpbrk(value, "\"\r\n"))
        fail(arguments->command, "'-include' needs the name of a file, without quotes or line breaks");
    PUSH(arguments->arena, &arguments->command->preludes, value);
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
static void define_macro(Arguments *arguments, const char *value)
{
    if (!*value && strcmp(arguments->argument, "-D") == 0 && arguments->command->is_glslang)
        refuse_hlsl(arguments, value); /* that is what glslang means by -D alone */
    Arena *arena = arguments->arena;
    Text *preamble = &arguments->preamble;
    size_t name_length = strcspn(value, "(="), head_length = strcspn(value, "=");
    check_macro(arguments, value, name_length);
    uint32_t earlier_count = arguments->macros.count;
    const Name *head = intern_name(arena, &arguments->macros, value, head_length);
    if (head->id < earlier_count)
        text_format(arena, preamble, "#undef %.*s\n", (int)name_length, value);
    const char *pieces[] = {"#define ", head->text, " ", value[head_length] ? value + head_length + 1 : "", "\n"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        text_append(arena, preamble, pieces[i], strlen(pieces[i]));
}

static void undefine_macro(Arguments *arguments, const char *value)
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

static void set_stage(Arguments *arguments, const char *value)
{
    arguments->stage = parse_stage(arguments, value);
}

static void set_language_version(Arguments *arguments, const char *value)
{
    uint32_t version;
    Profile profile;
    if (!parse_language_version(value, &version, &profile))
        fail(arguments->command, "invalid value '%s' in '%s': use " LANGUAGE_VERSIONS, value, arguments->argument);
    arguments->command->options.version = value;
}

static void set_environment(Arguments *arguments, const char *value)
{
    glslcc_options *options = &arguments->command->options;
    unsigned choice = parse_choice(arguments, value, ENVIRONMENT_CHOICES);
    options->opengl = value[0] == 'o';
    options->vulkan_version = options->opengl ? 0 : choice ? 9 + choice : 10;
    arguments->has_client = true;
}

static void set_optimization(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->options.optimization = (glslcc_optimization)arguments->flag->detail;
}

/* The flags add up, whatever their order, and undo an earlier -g0. */
static void set_debug_info(Arguments *arguments, const char *value)
{
    (void)value;
    glslcc_options *options = &arguments->command->options;
    if (arguments->flag->detail > options->debug_info)
        options->debug_info = (glslcc_debug_info)arguments->flag->detail;
    options->strip_names = false;
}

/* The flag that stops the pipeline soonest wins, whatever their order. */
static void set_product(Arguments *arguments, const char *value)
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

static void set_reflection_path(Arguments *arguments, const char *value)
{
    if (!*value)
        fail(arguments->command, "'--reflect=' needs the name of a file, or '-'");
    arguments->command->reflection_path = value;
}

static void set_batch_path(Arguments *arguments, const char *value)
{
    if (!*value || arguments->command->batch_path)
        fail(arguments->command, "'--batch' needs the name of one file, or '-'");
    arguments->command->batch_path = value;
}

static void set_thread_count(Arguments *arguments, const char *value)
{
    arguments->command->thread_count = (unsigned)parse_integer(arguments, value, 1, MOST_THREADS);
}

static void set_message_style(Arguments *arguments, const char *value)
{
    arguments->command->message_style = (MessageStyle)parse_choice(arguments, value, MESSAGE_STYLE_CHOICES);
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
    arguments->command->colour =
        arguments->flag->detail ? COLOUR_ALWAYS : (Colour)parse_choice(arguments, value, COLOUR_CHOICES);
}

/* glslc's dialect */

static void set_language(Arguments *arguments, const char *value)
{
    if (parse_choice(arguments, value, "glsl hlsl") != 0)
        fail(arguments->command, "'-x hlsl' asks for HLSL, and glslcc compiles only GLSL");
}

static void set_spirv_version(Arguments *arguments, const char *value)
{
    arguments->command->options.spirv_version = 10 + parse_choice(arguments, value, SPIRV_VERSION_CHOICES);
}

static void set_format(Arguments *arguments, const char *value)
{
    arguments->command->format = (ModuleFormat)parse_choice(arguments, value, FORMAT_CHOICES);
}

/* glslang's dialect */

/* Mesa and wlroots read the first line, and compare its version with the oldest that they accept. */
#define COMPATIBLE_VERSION "16.6.0"

static void print_version(Arguments *arguments, const char *value)
{
    (void)value;
    if (!arguments->command->is_glslang)
        print_and_exit(arguments->command, "glslcc " GLSLCC_VERSION "\n\nTarget: SPIR-V 1.0\n");
    print_and_exit(arguments->command, "Glslang Version: 11:" COMPATIBLE_VERSION "\nThis is glslcc " GLSLCC_VERSION
                                       ", which takes the options of that version of glslang.\n");
}

static void print_bare_version(Arguments *arguments, const char *value)
{
    (void)value;
    print_and_exit(arguments->command, COMPATIBLE_VERSION "\n");
}

static void set_client(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->options.opengl = arguments->flag->detail;
    arguments->has_client = true;
}

static void set_named_client(Arguments *arguments, const char *value)
{
    arguments->command->options.opengl = parse_choice(arguments, value, "vulkan100 opengl100");
    arguments->has_client = true;
}

static void set_target(Arguments *arguments, const char *value)
{
    if (strncmp(value, "spirv", strlen("spirv")) == 0)
        arguments->command->options.spirv_version =
            10 + parse_choice(arguments, value, "spirv1.0 spirv1.1 spirv1.2 spirv1.3 spirv1.4 spirv1.5 spirv1.6");
    else
        set_environment(arguments, value);
}

static void add_preamble(Arguments *arguments, const char *value)
{
    text_format(arguments->arena, &arguments->preamble, "%s\n", value);
}

static void read_standard_input(Arguments *arguments, const char *value)
{
    (void)value;
    add_input(arguments, "-");
}

static void write_hexadecimal(Arguments *arguments, const char *value)
{
    (void)value;
    if (arguments->command->format != FORMAT_HEADER)
        arguments->command->format = FORMAT_HEXADECIMAL;
}

static void write_header(Arguments *arguments, const char *value)
{
    if (!is_identifier(value, strlen(value)))
        fail(arguments->command, "invalid value '%s' in '%s': use a C identifier", value, arguments->argument);
    arguments->command->format = FORMAT_HEADER;
    arguments->command->variable_name = value;
}

static void print_and_compile(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->print_assembly = arguments->has_client = true;
}

static void strip_debug_info(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->options.strip_names = true;
    arguments->command->options.debug_info = GLSLCC_DEBUG_NONE;
}

static void set_source_entry_point(Arguments *arguments, const char *value)
{
    if (!is_identifier(value, strlen(value)))
        fail(arguments->command, "invalid value '%s' in '%s': use the name of a function", value, arguments->argument);
    arguments->command->options.source_entry_point = value;
}

static void add_query_flag(Arguments *arguments, const char *value)
{
    (void)value;
    arguments->command->options.query |= (unsigned)arguments->flag->detail;
}

static void refuse_internals(Arguments *arguments, const char *value)
{
    (void)value;
    fail(arguments->command, "'%s' shows glslang's own internals, which glslcc does not have", arguments->argument);
}

/* For a flag that asks for what glslcc always does. */
static void accept(Arguments *arguments, const char *value)
{
    (void)arguments;
    (void)value;
}

#define SAME NULL
#define FLAG(section, glslc, glslang, value_name, help, ...)                                                           \
    {SECTION_##section, glslc, glslang, value_name, help, __VA_ARGS__},
static const Flag rows[] = {ALL_FLAGS};

const Flag *const all_flags = rows;
const size_t flag_count = COUNT_OF(rows);
