/* glslang's command line, which the program speaks when it is called glslang or glslangValidator. */
#include "base/options.h"
#include "driver/command/arguments.h"

/* Mesa and wlroots read the first line, and compare its version with the oldest that they accept. */
#define COMPATIBLE_VERSION "16.6.0"

static void print_version(Arguments *arguments, const char *value)
{
    (void)value;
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

/* Alone, -D says that the input is HLSL. */
static void define_joined_macro(Arguments *arguments, const char *value)
{
    (*value ? define_macro : refuse_hlsl)(arguments, value);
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

#define BINDING_BASE(kind) VALUE_SEPARATE, "[STAGE] N [SET]", add_binding_base, GLSLCC_BINDING_##kind
#define QUERIES(flag) VALUE_NONE, NULL, add_query_flag, GLSLCC_QUERY_##flag

/* clang-format off */
static const Flag flags[] = {
    {"", .help = "Output"},
    {"-o", STORES(VALUE_SEPARATE, "FILE", output), "write to FILE, by default STAGE.spv; '-' is the standard output"},
    {"-x", VALUE_NONE, NULL, write_hexadecimal, 0, "write the module as hexadecimal numbers"},
    {"--vn --variable-name", VALUE_SEPARATE, "NAME", write_header, 0, "write a C header that defines the array NAME"},
    {"--depfile", STORES(VALUE_SEPARATE, "FILE", depfile), "write a Make rule to FILE"},
    {"-E", VALUE_NONE, NULL, set_product, PRODUCT_PREPROCESSED, "only preprocess, to the standard output"},
    {"--spirv-dis", SETS(print_assembly), "print the module's assembly too"},
    {"-H", VALUE_NONE, NULL, print_and_compile, 0, "the same, and implies -V"},
    {"--spirv-val", SETS(validate), "the same as --validate"},
    {"-l", SETS(links), "link the inputs, even if they are only checked"},

    {"", .help = "Reflection"},
    {"-q", VALUE_NONE, NULL, add_query_flag, GLSLCC_QUERY, "print the active uniforms, inputs and outputs"},
    {"--reflect-strict-array-suffix", QUERIES(STRICT_ARRAY_SUFFIX), "name the elements of arrays of structs and of arrays"},
    {"--reflect-basic-array-suffix", QUERIES(BASIC_ARRAY_SUFFIX), "put [0] after the names of other arrays"},
    {"--reflect-intermediate-io", QUERIES(INTERMEDIATE_IO), "list the first stage's inputs and the last's outputs"},
    {"--reflect-separate-buffers", QUERIES(SEPARATE_BUFFERS), "list buffers apart from uniforms"},
    {"--reflect-all-block-variables", QUERIES(ALL_BLOCK_VARIABLES), "list every member of an active block"},
    {"--reflect-unwrap-io-blocks", QUERIES(UNWRAP_IO_BLOCKS), "list the members of input and output blocks"},

    {"", .help = "Language and target"},
    {"-V -V100", VALUE_NONE, NULL, set_client, false, "compile for Vulkan"},
    {"-G -G100", VALUE_NONE, NULL, set_client, true, "compile for OpenGL"},
    {"--client", VALUE_SEPARATE, "CLIENT", set_named_client, 0, "vulkan100 for -V, or opengl100 for -G"},
    {"--target-env", VALUE_SEPARATE, "ENV", set_target, 0, "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6"},
    {"-S", VALUE_SEPARATE, "STAGE", set_stage, 0, "the stage of the inputs: vert, frag, comp..."},
    {"--stdin", VALUE_NONE, NULL, read_standard_input, 0, "compile the standard input"},
    {"--glsl-version", VALUE_SEPARATE, "VERSION", set_language_version, 0, "override #version: 450, 310es..."},
    {"-e --entry-point", STORES(VALUE_SEPARATE, "NAME", entry_point), "what the module calls its entry point, given --sep"},
    {"--sep --source-entrypoint", VALUE_SEPARATE, "NAME", set_source_entry_point, 0, "the function that is the entry point"},
    {"-c", VALUE_NONE, NULL, print_limits, 0, "print the resource limits, which a NAME.conf input sets"},

    {"", .help = "Preprocessor"},
    {"-D", VALUE_JOINED, "NAME[=VALUE]", define_joined_macro, 0, "define a macro, as empty if it has no value"},
    {"--D --define-macro", VALUE_SEPARATE, "NAME[=VALUE]", define_macro, 0, "the same"},
    {"-U", VALUE_EITHER, "NAME", undefine_macro, 0, "undefine a macro"},
    {"--U --undef-macro", VALUE_SEPARATE, "NAME", undefine_macro, 0, "the same"},
    {"-P", VALUE_EITHER, "TEXT", add_preamble, 0, "read the directives in TEXT after #version"},
    {"--P --preamble-text", VALUE_SEPARATE, "TEXT", add_preamble, 0, "the same"},
    {"-I", VALUE_EITHER, "FOLDER", add_include_folder, 0, "look for included files in FOLDER too"},

    {"", .help = "Code"},
    {"-O", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_SPEED, "optimize for speed"},
    {"-Os", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_SIZE, "optimize for size"},
    {"-Od", VALUE_NONE, NULL, set_optimization, GLSLCC_OPTIMIZE_NONE, "do not optimize (the default)"},
    {"-g", VALUE_NONE, NULL, set_debug_info, GLSLCC_DEBUG_LINES, "embed the sources and line numbers"},
    {"-gV", VALUE_NONE, NULL, set_debug_info, GLSLCC_DEBUG_FULL, "the same as -gVS"},
    {"-g0", VALUE_NONE, NULL, strip_debug_info, 0, "drop names and debug information"},
    {"-fpreserve-bindings", SETS(options.preserve_bindings), "keep unused descriptors when optimizing"},
    {"--ku --keep-uncalled", SETS(options.keep_uncalled), "keep the functions that main never calls"},
    {"--auto-sampled-textures", SETS(options.combine_samplers), "combine each texture with a sampler of its own"},
    {"--hlsl-offsets", SETS(options.hlsl_offsets), "pack the vectors in blocks as HLSL does"},
    {"--iy --invert-y", SETS(options.invert_y), "negate gl_Position.y"},
    {"--nan-clamp", SETS(options.nan_clamp), "min, max and clamp prefer the operand that is not a NaN"},
    {"--discard-is-terminate", SETS(options.discard_is_terminate), "in SPIR-V 1.6 too, 'discard' terminates"},

    {"", .help = "Bindings and locations"},
    {"--aml --auto-map-locations", SETS(options.auto_map_locations), "assign the locations that the shader leaves out"},
    {"--amb --auto-map-bindings --auto-map-binding", SETS(options.auto_bind_uniforms),
     "assign the bindings that the shader leaves out"},
    {"--ssb --shift-sampler-binding --shift-sampler-bindings", BINDING_BASE(SAMPLER),
     "add N to the bindings of samplers"},
    {"--stb --shift-texture-binding --shift-texture-bindings", BINDING_BASE(TEXTURE), "of textures"},
    {"--scsb --shift-combined-sampler-binding --shift-combined-sampler-bindings", BINDING_BASE(COMBINED_SAMPLER),
     "of combined samplers"},
    {"--sib --shift-image-binding --shift-image-bindings", BINDING_BASE(IMAGE), "of images"},
    {"--sub --shift-ubo-binding --shift-ubo-bindings", BINDING_BASE(UNIFORM_BLOCK), "of uniform blocks"},
    {"--scb --shift-cbuffer-binding --shift-cbuffer-bindings --shift-UBO-binding", BINDING_BASE(UNIFORM_BLOCK)},
    {"--sbb --shift-ssbo-binding --shift-ssbo-bindings", BINDING_BASE(BUFFER_BLOCK), "of buffer blocks"},
    {"--sab --shift-as-binding --shift-as-bindings", BINDING_BASE(ACCELERATION_STRUCTURE),
     "of acceleration structures"},
    {"-u", VALUE_JOINED, "NAME:LOCATION", add_uniform_location, 0, "the location of an OpenGL uniform that names none"},

    {"", .help = "Messages"},
    {"--quiet", SETS(quiet), "do not print the names of the inputs"},
    {"-s", SETS(silent), "print nothing about the shaders"},
    {"-w --suppress-warnings", SETS(options.suppress_warnings), "print no warnings"},
    {"--error-column", SETS(print_columns), "print columns too"},
    {"--absolute-path", SETS(absolute_paths), "name files by their absolute paths"},
    {"-r --relaxed-errors", SETS(options.relaxed_errors), "only warn of a missing #extension or default precision"},
    {"-d", SETS(options.desktop_by_default), "a shader without #version is GLSL 1.10, not ESSL 1.00"},
    {"-C -t --enhanced-msgs --nsf --no-storage-format", VALUE_NONE, NULL, accept, 0, "accepted: none changes a GLSL module"},
    {"-v --version", VALUE_NONE, NULL, print_version, 0, "print the version"},
    {"-dumpversion -dumpfullversion", VALUE_NONE, NULL, print_bare_version, 0, "print only glslang's version number"},

    {"--hlsl -fhlsl --shift-uav-binding --suavb --flatten-uniform-array --fua", VALUE_JOINED, NULL, refuse_hlsl},
    {"-i -m --dump-builtin-symbols", VALUE_NONE, NULL, refuse_internals},
    {NULL},
};
/* clang-format on */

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
    command->message_stream = STANDARD_OUTPUT; /* where editors read them */
    command->options.opengl = command->options.without_spirv = true;
    command->options.syntax_only = !command->links;
}

static void finish(Arguments *arguments)
{
    Command *command = arguments->command;
    glslcc_options *options = &command->options;
    /* yuzu tests for --quiet by passing it alone, and takes any text on the standard error for a no. */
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
    options->names_glslang_flags = true;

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
    flags, add_input_or_limits, finish};
