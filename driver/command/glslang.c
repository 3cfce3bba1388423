/* glslang's command line, which the program speaks when it is called glslang or glslangValidator. */
#include "base/options.h"
#include "driver/command/arguments.h"

static const glslcc_advice advice[] = {
    {"spirv_version", "compile with --target-env vulkan1.$V, or with --target-env spirv1.$S"},
    {"opengl_spirv_version", "compile with --target-env spirv1.$S"},
    {"opengl", "compile with -G"},
    {"vulkan", "compile with -V"},
    {"default_version", "compile with --glsl-version 450"},
    {"auto_map_locations", "compile with --auto-map-locations"},
    {"auto_bind_uniforms", "compile with --auto-map-bindings"},
    {"limits", "raise it in a .conf file"},
};

static void add_input_or_limits(Arguments *arguments, const char *path)
{
    (has_suffix(path, ".conf") ? add_limit_file : add_input)(arguments, path);
}

/* Either 'x.frag' or 'x.frag.glsl'. */
static const char *stage_of_input(const Arguments *arguments, const Input *input)
{
    if (arguments->stage)
        return stage_suffix(stage_named(arguments->stage));
    size_t length = strlen(input->path) - (has_suffix(input->path, ".glsl") ? strlen(".glsl") : 0);
    Stage stage = stage_of_path(arena_string(arguments->arena, input->path, length));
    if (!stage)
        fail(arguments->command, "cannot tell the stage of '%s': name it as in 'shader.frag', or give '-S frag'",
             input->path);
    return stage_suffix(stage);
}

static void name_outputs(const Arguments *arguments, Input *input)
{
    input->stage = stage_of_input(arguments, input);
    input->target = arguments->output ? arguments->output : arena_format(arguments->arena, "%s.spv", input->stage);
    input->depfile = arguments->depfile;
    if (arguments->command->product == PRODUCT_MODULE)
        input->output = input->target;
    else if (arguments->command->product == PRODUCT_PREPROCESSED)
        input->output = arguments->output ? arguments->output : "-";
}

/* Without a client glslang only checks its inputs, as an OpenGL driver would. */
static void only_check(Arguments *arguments)
{
    Command *command = arguments->command;
    if (command->options.spirv_version)
        fail(command, "a version of SPIR-V needs a client too: add -V, -G or '--target-env vulkan1.N'");
    if (arguments->output || arguments->depfile || command->format != FORMAT_BINARY || command->print_assembly)
        fail(command, "no module was asked for: add -V, -G or --target-env");
    if (command->options.query & GLSLCC_QUERY && !command->links)
        fail(command, "'-q' reflects a linked program: add -l");
    if (!command->options.auto_bind_uniforms)
        command->options.query |= GLSLCC_QUERY_WRITTEN_BINDINGS;
    command->product = PRODUCT_NONE;
    command->logs_to_output = true; /* where editors read them */
    command->options.opengl = command->options.without_spirv = true;
    command->options.syntax_only = !command->links;
    command->options.keeps_compatibility = true;
}

static void finish(Arguments *arguments)
{
    Command *command = arguments->command;
    glslcc_options *options = &command->options;
    /* The help goes to the standard output: yuzu probes for --quiet by passing it alone, and concludes from any text on
     * the standard error that it is unsupported. */
    if (!command->inputs.count)
        exit_with_help(command, STATUS_USAGE_OR_IO);
    if (!arguments->has_client && (command->product == PRODUCT_MODULE || command->product == PRODUCT_NONE))
        only_check(arguments);
    options->without_spirv |= !arguments->has_client && command->product == PRODUCT_PREPROCESSED;
    /* As in glslang, -e alone does nothing, and the applications that it built ask for "main". */
    if (options->source_entry_point)
        options->entry_point = arguments->entry_point;
    if (command->product == PRODUCT_PREPROCESSED && options->query & GLSLCC_QUERY)
        fail(command, "'-q' reflects a linked program, so it cannot go with -E");
    /* A build adds -E to the flags that it compiles with. */
    command->validate &= command->product != PRODUCT_PREPROCESSED;
    if (command->phony_targets && !arguments->depfile)
        fail(command, "'-MP' needs --depfile");
    options->advice = advice;
    options->advice_count = COUNT_OF(advice);

    FOR_EACH(input, &command->inputs)
        name_outputs(arguments, input);
    command->links |= command->product == PRODUCT_MODULE;
    if (!(options->query & GLSLCC_QUERY))
        options->query = 0;
}

const Dialect glslang_dialect = {
    "Compiles GLSL to SPIR-V. This is glslcc, with the options of glslang.\n"
    "The stage comes from -S or the file's suffix, as in x.frag or x.frag.glsl.\n"
    "Without -V, -G or --target-env the inputs are only checked. @FILE stands for the arguments in FILE.\n",
    add_input_or_limits, finish};
