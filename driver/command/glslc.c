/* glslc's command line, which glslcc speaks under its own name too. */
#include "base/options.h"
#include "driver/command/arguments.h"

static void print_version(Arguments *arguments, const char *value)
{
    (void)value;
    print_and_exit(arguments->command, "glslcc " GLSLCC_VERSION "\n\nTarget: SPIR-V 1.0\n");
}

static void set_language(Arguments *arguments, const char *value)
{
    if (parse_choice(arguments, value, "glsl hlsl") != 0)
        fail(arguments->command, "'-x hlsl' asks for HLSL, and glslcc compiles only GLSL");
}

static void set_spirv_version(Arguments *arguments, const char *value)
{
    arguments->command->options.spirv_version =
        10 + parse_choice(arguments, value, "spv1.0 spv1.1 spv1.2 spv1.3 spv1.4 spv1.5 spv1.6");
}

static void set_format(Arguments *arguments, const char *value)
{
    arguments->command->format = (ModuleFormat)parse_choice(arguments, value, "bin num c");
}

static void set_arguments_switch(Arguments *arguments, const char *value)
{
    (void)value;
    *(bool *)((char *)arguments + arguments->flag->detail) = true;
}

#define NOTES(field) VALUE_NONE, NULL, set_arguments_switch, offsetof(Arguments, field)
#define BINDING_BASE(kind) VALUE_SEPARATE, "[STAGE] N", add_binding_base, GLSLCC_BINDING_##kind

/* clang-format off */
static const Flag flags[] = {
    {"", .help = "Output"},
    {"-o", STORES(VALUE_EITHER, "FILE", output), "write to FILE, by default a.spv; '-' is the standard output"},
    {"-c", NOTES(compiles_each), "compile each input to NAME.spv in the current folder"},
    {"-S", VALUE_NONE, NULL, set_product, PRODUCT_ASSEMBLY, "write assembly, by default to NAME.spvasm"},
    {"-E", VALUE_NONE, NULL, set_product, PRODUCT_PREPROCESSED, "only preprocess, by default to the standard output"},
    {"-mfmt=", VALUE_JOINED, "FORMAT", set_format, 0, "bin, num (a list of numbers) or c (that list in braces)"},

    {"", .help = "Language and target"},
    {"-fshader-stage=", VALUE_JOINED, "STAGE", set_stage, 0, "the stage of later inputs: vert, frag, comp..."},
    {"-std=", VALUE_JOINED, "VERSION", set_language_version, 0, "override #version: 450, 450core, 310es..."},
    {"--target-env=", VALUE_JOINED, "ENV", set_environment, 0, "vulkan1.0 (the default) to vulkan1.4, or opengl"},
    {"--target-spv=", VALUE_JOINED, "VERSION", set_spirv_version, 0, "spv1.0 to spv1.6; by default the environment's"},
    {"-x", VALUE_EITHER, "LANGUAGE", set_language, 0, "glsl, the only language"},
    {"-fentry-point=", STORES(VALUE_JOINED, "NAME", entry_point), "accepted: as in glslc, the entry point stays main"},
    {"-flimit=", VALUE_JOINED, "'NAME N...'", add_limits, 0, "set resource limits"},
    {"-flimit-file", VALUE_SEPARATE, "FILE", add_limit_file, 0, "set the resource limits in FILE"},
    {"--show-limits", VALUE_NONE, NULL, print_limits, 0, "print the resource limits"},

    {"", .help = "Preprocessor"},
    {"-D", VALUE_EITHER, "NAME[=VALUE]", define_macro, 0, "define a macro, as empty if it has no value"},
    {"-U", VALUE_EITHER, "NAME", undefine_macro, 0, "undefine a macro"},
    {"-I", VALUE_EITHER, "FOLDER", add_include_folder, 0, "look for included files in FOLDER too"},

    {"", .help = "Dependencies"},
    {"-M -MM", VALUE_NONE, NULL, set_product, PRODUCT_DEPENDENCIES, "write a Make rule and do not compile"},
    {"-MD", NOTES(writes_depfile), "compile, and write a Make rule to the output's name plus .d"},
    {"-MF", STORES(VALUE_EITHER, "FILE", depfile), "write the rule to FILE"},
    {"-MT", STORES(VALUE_EITHER, "TARGET", target), "the rule's target, by default the output"},

    {"", .help = "Code"},
    {"-O", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_SPEED, "optimize for speed, and drop names"},
    {"-Os", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_SIZE, "optimize for size, and drop names"},
    {"-O0", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_NONE, "do not optimize (the default)"},
    {"-g", VALUE_NONE, NULL, set_debug_info, GLSLCC_DEBUG_LINES, "embed the sources and line numbers, and keep names"},
    {"-fkeep-names", NOTES(keep_names), "keep names when optimizing"},
    {"-fpreserve-bindings", SETS(options.preserve_bindings), "keep unused descriptors when optimizing"},
    {"-fauto-combined-image-sampler", SETS(options.combine_samplers), "combine each texture with a sampler of its own"},
    {"-fhlsl-offsets", SETS(options.hlsl_offsets), "pack the vectors in blocks as HLSL does"},
    {"-finvert-y", SETS(options.invert_y), "negate gl_Position.y"},
    {"-fnan-clamp", SETS(options.nan_clamp), "min, max and clamp prefer the operand that is not a NaN"},

    {"", .help = "Bindings and locations"},
    {"-fauto-map-locations", SETS(options.auto_map_locations), "assign the locations that the shader leaves out"},
    {"-fauto-bind-uniforms", SETS(options.auto_bind_uniforms), "assign the bindings that the shader leaves out"},
    {"-fsampler-binding-base", BINDING_BASE(SAMPLER), "add N to the bindings of samplers"},
    {"-ftexture-binding-base", BINDING_BASE(TEXTURE), "of textures"},
    {"-fimage-binding-base", BINDING_BASE(IMAGE), "of images"},
    {"-fubo-binding-base -fcbuffer-binding-base", BINDING_BASE(UNIFORM_BLOCK), "of uniform blocks"},
    {"-fssbo-binding-base", BINDING_BASE(BUFFER_BLOCK), "of buffer blocks"},

    {"", .help = "Messages"},
    {"-w", SETS(options.suppress_warnings), "print no warnings"},
    {"-Werror", SETS(options.warnings_are_errors), "make warnings errors"},
    {"--version", VALUE_NONE, NULL, print_version, 0, "print the version"},

    {"-fhlsl -fuav-binding-base -fresource-set-binding", VALUE_JOINED, NULL, refuse_hlsl},
    {NULL},
};
/* clang-format on */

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
                               flags, add_input, finish};
