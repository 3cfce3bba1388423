/* The flags of both dialects. The parser, --help and the manual page are all made from ALL_FLAGS, for which the reader
 * defines FLAG. A flag that sets one option of the library has its row in base/option_table.h, and the rest are here.
 *
 * A row gives the section of --help; the flags of glslc and of glslang, as flag.h reads them; the name of their value;
 * the help, which is empty for a flag that is not listed; and a handler, with a detail that it can read. */
#ifndef DRIVER_COMMAND_FLAG_TABLE_H
#define DRIVER_COMMAND_FLAG_TABLE_H

#include "base/option_table.h"

/* clang-format off */
#define SECTIONS(SECTION) \
    SECTION(OUTPUT, "Output") \
    SECTION(LANGUAGE, "Language and target") \
    SECTION(PREPROCESSOR, "Preprocessor") \
    SECTION(DEPENDENCIES, "Dependencies") \
    SECTION(CODE, "Code") \
    SECTION(BINDINGS, "Bindings and locations") \
    SECTION(LINKING, "Linking") \
    SECTION(RELAXED, "Relaxed Vulkan rules") \
    SECTION(REFLECTION, "Reflection") \
    SECTION(CHECKING, "Checking") \
    SECTION(MESSAGES, "Messages")

/* The values that some flags choose among, for their handlers and for the shells' completions. */
#define ENVIRONMENT_CHOICES "vulkan vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4 opengl opengl4.5"
#define SPIRV_VERSION_CHOICES "spv1.0 spv1.1 spv1.2 spv1.3 spv1.4 spv1.5 spv1.6"
#define FORMAT_CHOICES "bin num c"
#define MESSAGE_STYLE_CHOICES "text glslang json"
#define COLOUR_CHOICES "auto always never"

#define COMMAND_FLAGS \
    FLAG(OUTPUT, "-o?", "", "FILE", "write to FILE, by default a.spv; '-' is the standard output", STORES(output)) \
    FLAG(OUTPUT, "", "-o", "FILE", "write to FILE, by default STAGE.spv; '-' is the standard output", STORES(output)) \
    FLAG(OUTPUT, "-c", "", "", "compile each input to NAME.spv in the current folder", NOTES(compiles_each)) \
    FLAG(OUTPUT, "-S", "", "", "write assembly, by default to NAME.spvasm", set_product, PRODUCT_ASSEMBLY) \
    FLAG(OUTPUT, "-E", SAME, "", "only preprocess, by default to the standard output", set_product, PRODUCT_PREPROCESSED) \
    FLAG(OUTPUT, "-mfmt=", "", "FORMAT", "bin, num (a list of numbers) or c (that list in braces)", set_format) \
    FLAG(OUTPUT, "", "-x", "", "write the module as hexadecimal numbers", write_hexadecimal) \
    FLAG(OUTPUT, "", "--vn --variable-name", "NAME", "write a C header that defines the array NAME", write_header) \
    FLAG(OUTPUT, "", "--spirv-dis", "", "print the module's assembly too", SETS(print_assembly)) \
    FLAG(OUTPUT, "", "-H", "", "the same, and implies -V", print_and_compile) \
    FLAG(OUTPUT, "--validate", "--spirv-val --validate", "", "check the module with spirv-val before writing it", SETS(validate)) \
    FLAG(OUTPUT, "--batch= --batch", SAME, "FILE", "run each line of FILE as a command, after these arguments", set_batch_path) \
    FLAG(OUTPUT, "-j?", SAME, "N", "compile N inputs at a time; by default 1, or in a batch one for each processor", set_thread_count) \
    \
    FLAG(LANGUAGE, "", "-V -V100", "", "compile for Vulkan", set_client, false) \
    FLAG(LANGUAGE, "", "-G -G100", "", "compile for OpenGL", set_client, true) \
    FLAG(LANGUAGE, "", "--client", "CLIENT", "vulkan100 for -V, or opengl100 for -G", set_named_client) \
    FLAG(LANGUAGE, "--target-env=", "", "ENV", "vulkan1.0 (the default) to vulkan1.4, or opengl", set_environment) \
    FLAG(LANGUAGE, "", "--target-env", "ENV", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6", set_target) \
    FLAG(LANGUAGE, "", "--stdin", "", "compile the standard input", read_standard_input) \
    FLAG(LANGUAGE, "-x?", "", "LANGUAGE", "glsl, the only language", set_language) \
    FLAG(LANGUAGE, "-fentry-point=", "", "NAME", "accepted: as in glslc, the entry point stays main", STORES(entry_point)) \
    FLAG(LANGUAGE, "-flimit=", "", "'NAME N...'", "set resource limits", add_limits) \
    FLAG(LANGUAGE, "-flimit-file", "", "FILE", "set the resource limits in FILE", add_limit_file) \
    FLAG(LANGUAGE, "--show-limits", "", "", "print the resource limits", print_limits) \
    FLAG(LANGUAGE, "", "-c", "", "print the resource limits, which a NAME.conf input sets", print_limits) \
    FLAG(LANGUAGE, "--list-extensions", SAME, "", "print the supported GLSL extensions", print_extensions) \
    FLAG(LANGUAGE, "-fhlsl* -fuav-binding-base* -fresource-set-binding*", \
         "--hlsl* -fhlsl* --shift-uav-binding* --suavb* --flatten-uniform-array* --fua*", "", "", refuse_hlsl) \
    \
    FLAG(PREPROCESSOR, "-D?", "-D* --D --define-macro", "NAME[=VALUE]", "define a macro, as empty if it has no value", define_macro) \
    FLAG(PREPROCESSOR, "-U?", "-U? --U --undef-macro", "NAME", "undefine a macro", undefine_macro) \
    FLAG(PREPROCESSOR, "-I?", SAME, "FOLDER", "look for included files in FOLDER too", add_include_folder) \
    FLAG(PREPROCESSOR, "-include", SAME, "FILE", "read FILE before the shader's own code", add_prelude) \
    \
    FLAG(DEPENDENCIES, "-M -MM", "", "", "write a Make rule and do not compile", set_product, PRODUCT_DEPENDENCIES) \
    FLAG(DEPENDENCIES, "-MD", "", "", "compile, and write a Make rule to the output's name plus .d", NOTES(writes_depfile)) \
    FLAG(DEPENDENCIES, "-MF?", "--depfile", "FILE", "write the Make rule to FILE", STORES(depfile)) \
    FLAG(DEPENDENCIES, "-MT?", "", "TARGET", "the rule's target, by default the output", STORES(target)) \
    FLAG(DEPENDENCIES, "-MP", SAME, "", "add a target for each header, so Make survives its deletion", SETS(phony_targets)) \
    \
    FLAG(CODE, "-O", SAME, "", "optimize for speed", set_optimization, GLSLCC_OPTIMIZE_SPEED) \
    FLAG(CODE, "-Os", SAME, "", "optimize for size", set_optimization, GLSLCC_OPTIMIZE_SIZE) \
    FLAG(CODE, "-O0", "-Od", "", "do not optimize (the default)", set_optimization, GLSLCC_OPTIMIZE_NONE) \
    FLAG(CODE, "-fkeep-names", "", "", "keep the names, which -O and -Os drop unless there is -g", NOTES(keep_names)) \
    FLAG(CODE, "-g", SAME, "", "embed the sources and line numbers", set_debug_info, GLSLCC_DEBUG_LINES) \
    FLAG(CODE, "-gVS", "-gV -gVS", "", "debug information for source-level debuggers", set_debug_info, GLSLCC_DEBUG_FULL) \
    FLAG(CODE, "", "-g0", "", "drop names and debug information", strip_debug_info) \
    \
    FLAG(BINDINGS, "-fsampler-binding-base", "--ssb --shift-sampler-binding --shift-sampler-bindings", "[STAGE] N [SET]", \
         "add N to the bindings of samplers", add_binding_base, GLSLCC_BINDING_SAMPLER) \
    FLAG(BINDINGS, "-ftexture-binding-base", "--stb --shift-texture-binding --shift-texture-bindings", "[STAGE] N [SET]", \
         "of textures", add_binding_base, GLSLCC_BINDING_TEXTURE) \
    FLAG(BINDINGS, "", "--scsb --shift-combined-sampler-binding --shift-combined-sampler-bindings", "[STAGE] N [SET]", \
         "of combined samplers", add_binding_base, GLSLCC_BINDING_COMBINED_SAMPLER) \
    FLAG(BINDINGS, "-fimage-binding-base", "--sib --shift-image-binding --shift-image-bindings", "[STAGE] N [SET]", \
         "of images", add_binding_base, GLSLCC_BINDING_IMAGE) \
    FLAG(BINDINGS, "-fubo-binding-base -fcbuffer-binding-base", "--sub --shift-ubo-binding --shift-ubo-bindings", "[STAGE] N [SET]", \
         "of uniform blocks", add_binding_base, GLSLCC_BINDING_UNIFORM_BLOCK) \
    FLAG(BINDINGS, "", "--scb --shift-cbuffer-binding --shift-cbuffer-bindings --shift-UBO-binding", "[STAGE] N [SET]", \
         "", add_binding_base, GLSLCC_BINDING_UNIFORM_BLOCK) \
    FLAG(BINDINGS, "-fssbo-binding-base", "--sbb --shift-ssbo-binding --shift-ssbo-bindings", "[STAGE] N [SET]", \
         "of buffer blocks", add_binding_base, GLSLCC_BINDING_BUFFER_BLOCK) \
    FLAG(BINDINGS, "", "--sab --shift-as-binding --shift-as-bindings", "[STAGE] N [SET]", \
         "of acceleration structures", add_binding_base, GLSLCC_BINDING_ACCELERATION_STRUCTURE) \
    FLAG(BINDINGS, "--rsb --resource-set-binding --resource-set-bindings", SAME, "[STAGE] SET", \
         "the set of the resources that name none", add_default_set) \
    FLAG(BINDINGS, "", "-u*", "NAME:LOCATION", "the location of an OpenGL uniform that names none", add_uniform_location) \
    \
    FLAG(LINKING, "--link", "-l --link", "", "link all the inputs, whatever their stages", SETS(links)) \
    \
    FLAG(RELAXED, "--sdub --set-default-uniform-block", SAME, "NAME SET BINDING", "name and place the block of the loose uniforms", \
         set_uniform_block) \
    FLAG(RELAXED, "--sacb --set-atomic-counter-block", SAME, "NAME SET", "and those of the atomic counters", set_counter_block) \
    FLAG(RELAXED, "--sbs --set-block-storage --set-block-backing", SAME, "NAME KIND", "make a block a uniform, buffer or push_constant", \
         add_backing) \
    \
    FLAG(REFLECTION, "", "-q", "", "print the active uniforms, inputs and outputs", add_query_flag, GLSLCC_QUERY) \
    FLAG(REFLECTION, "", "--reflect-strict-array-suffix", "", "name the elements of arrays of structs and of arrays", \
         add_query_flag, GLSLCC_QUERY_STRICT_ARRAY_SUFFIX) \
    FLAG(REFLECTION, "", "--reflect-basic-array-suffix", "", "put [0] after the names of other arrays", \
         add_query_flag, GLSLCC_QUERY_BASIC_ARRAY_SUFFIX) \
    FLAG(REFLECTION, "", "--reflect-intermediate-io", "", "list the first stage's inputs and the last's outputs", \
         add_query_flag, GLSLCC_QUERY_INTERMEDIATE_IO) \
    FLAG(REFLECTION, "", "--reflect-separate-buffers", "", "list buffers apart from uniforms", \
         add_query_flag, GLSLCC_QUERY_SEPARATE_BUFFERS) \
    FLAG(REFLECTION, "", "--reflect-all-block-variables", "", "list every member of an active block", \
         add_query_flag, GLSLCC_QUERY_ALL_BLOCK_VARIABLES) \
    FLAG(REFLECTION, "", "--reflect-unwrap-io-blocks", "", "list the members of input and output blocks", \
         add_query_flag, GLSLCC_QUERY_UNWRAP_IO_BLOCKS) \
    \
    FLAG(CHECKING, "-fsyntax-only", SAME, "", "only check each input, which needs no 'main'", set_product, PRODUCT_NONE) \
    FLAG(CHECKING, "--no-spirv", SAME, "", "only check each input, in any version, as an OpenGL driver would", \
         check_without_spirv, PRODUCT_NONE) \
    \
    FLAG(MESSAGES, "", "--quiet", "", "do not print the names of the inputs", SETS(quiet)) \
    FLAG(MESSAGES, "", "-s", "", "print nothing about the shaders", SETS(silent)) \
    FLAG(MESSAGES, "", "--error-column", "", "print columns too", SETS(print_columns)) \
    FLAG(MESSAGES, "", "--absolute-path", "", "name files by their absolute paths", SETS(absolute_paths)) \
    FLAG(MESSAGES, "-fdiagnostics-format=", SAME, "FORMAT", "text, glslang or json", set_message_style) \
    FLAG(MESSAGES, "-fdiagnostics-color=", SAME, "WHEN", "auto (only on a terminal), always or never", set_colour) \
    FLAG(MESSAGES, "-fdiagnostics-color", SAME, "", "the same as 'always'", set_colour, true) \
    FLAG(MESSAGES, "", "-C -t --enhanced-msgs --nsf --no-storage-format", "", "accepted: none changes a GLSL module", accept) \
    FLAG(MESSAGES, "", "-i -m --dump-builtin-symbols", "", "", refuse_internals) \
    FLAG(MESSAGES, "--version", "-v --version", "", "print the version", print_version) \
    FLAG(MESSAGES, "", "-dumpversion -dumpfullversion", "", "print only glslang's version number", print_bare_version) \
    FLAG(MESSAGES, "-h --help", SAME, "", "print the options", print_help)

#define SWITCH_FLAG(field, step, javascript, section, glslc, glslang, recorded, help) \
    FLAG(section, glslc, glslang, "", help, SETS(options.field))
#define SETTING_FLAG(field, type, javascript, section, glslc, glslang, value, help, handler) \
    FLAG(section, glslc, glslang, value, help, handler)
#define ALL_FLAGS SETTINGS(SETTING_FLAG) COMMAND_FLAGS SWITCHES(SWITCH_FLAG)
/* clang-format on */

#define SECTION_CONSTANT(name, title) SECTION_##name,
typedef enum { SECTIONS(SECTION_CONSTANT) SECTION_COUNT } Section;

#endif
