/* glslc's command line, which glslcc speaks under its own name too. */
#include "base/options.h"
#include "driver/command/arguments.h"

/* 'x.frag' gives 'x.frag.spv', but 'x.glsl' gives 'x.spv'. */
static const char *name_after_input(Arena *arena, const Input *input, const char *suffix)
{
    const char *name = base_name(input->path), *dot = strrchr(name, '.');
    size_t length = dot && !stage_of_path(name) ? (size_t)(dot - name) : strlen(name);
    return arena_format(arena, "%.*s%s", (int)length, name, suffix);
}

static const char *default_output(const Arguments *arguments, const Input *input)
{
    Product product = arguments->command->product;
    if (product == PRODUCT_PREPROCESSED)
        return "-";
    if (product == PRODUCT_ASSEMBLY)
        return name_after_input(arguments->arena, input, ".spvasm");
    return arguments->compiles_each ? name_after_input(arguments->arena, input, ".spv") : "a.spv";
}

static void name_outputs(const Arguments *arguments, Input *input)
{
    Arena *arena = arguments->arena;
    const char *output = arguments->output, *target = arguments->target, *depfile = arguments->depfile;
    if (arguments->command->product == PRODUCT_DEPENDENCIES) {
        input->depfile = depfile ? depfile : output ? output : "-";
        input->target = target ? target : name_after_input(arena, input, ".spv");
        return;
    }
    if (arguments->command->product == PRODUCT_NONE)
        return;
    input->output = output ? output : default_output(arguments, input);
    if (arguments->writes_depfile) {
        const char *name = is_standard_stream(input->output) ? name_after_input(arena, input, ".spv") : input->output;
        input->depfile = depfile ? depfile : arena_format(arena, "%s.d", name);
        input->target = target ? target : name;
    }
}

static void check_combination(const Arguments *arguments)
{
    const Command *command = arguments->command;
    if (!command->inputs.count)
        fail(command, "no input files");

    if (command->format != FORMAT_BINARY && command->product != PRODUCT_MODULE)
        fail(command, "'-mfmt' formats a binary module, so it cannot go with -S, -E or -M");
    if ((arguments->depfile || arguments->target || command->phony_targets) && !arguments->writes_depfile &&
        command->product != PRODUCT_DEPENDENCIES)
        fail(command, "'-MF', '-MT' and '-MP' need -M or -MD");
    if (arguments->writes_depfile && command->product == PRODUCT_DEPENDENCIES)
        fail(command, "'-M' and '-MD' cannot go together");
}

static void finish(Arguments *arguments)
{
    Command *command = arguments->command;
    glslcc_options *options = &command->options;
    check_combination(arguments);
    command->links |= !arguments->compiles_each && (command->product == PRODUCT_MODULE ||
                                                    (command->product == PRODUCT_ASSEMBLY && arguments->output));
    options->strip_names = options->optimization && !options->debug_info && !arguments->keep_names;
    options->desktop_by_default = !options->relaxed_vulkan;
    options->suppress_warnings |= command->product == PRODUCT_DEPENDENCIES;
    FOR_EACH(input, &command->inputs)
        name_outputs(arguments, input);
}

const Dialect glslc_dialect = {"Compiles GLSL to SPIR-V, with the options of glslc.\n"
                               "The stage comes from -fshader-stage, '#pragma shader_stage' or the file's suffix.\n"
                               "Without -c, several inputs of one stage are linked into one module.\n"
                               "An input of '-' is the standard input, and @FILE stands for the arguments in FILE.\n",
                               add_input, finish};
