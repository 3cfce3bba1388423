/* Each option of the library, declared once. These follow from its row: the compiler's own field and the copy into it
 * from glslcc_options, the flags of both command lines, --help, the manual page, the option's name in JavaScript, and
 * the word that debug information records. So a new switch is a field in driver/glslcc.h and one row here:
 *
 *     SWITCH(invert_y, GENERATE, "invertY", CODE, "-finvert-y", "--iy --invert-y", "invert-y", "negate gl_Position.y")
 *
 * The columns are the field; the step of the library that takes it; its name in JavaScript; the section of --help; the
 * flags of glslc and of glslang, as driver/command/flag.h reads them; the recorded word; and the help. An empty
 * string stands for none, and SAME for glslc's flags. Debug information records the switches in the order of the rows.
 */
#ifndef BASE_OPTION_TABLE_H
#define BASE_OPTION_TABLE_H

/* clang-format off */
#define SWITCHES(SWITCH) \
    SWITCH(without_spirv, ANALYZE, "", CHECKING, "", "", "", "") \
    SWITCH(dependencies_only, ANALYZE, "", OUTPUT, "", "", "", "") \
    SWITCH(syntax_only, ANALYZE, "", CHECKING, "", "", "", "") \
    SWITCH(any_version, ANALYZE, "", CHECKING, "", "", "", "") \
    SWITCH(keeps_compatibility, ANALYZE, "", CHECKING, "", "", "", "") \
    SWITCH(pedantic, ANALYZE, "pedantic", CHECKING, "-pedantic --pedantic", SAME, "", \
           "enforce the rules of the specification that glslc does not") \
    SWITCH(desktop_by_default, ANALYZE, "", CHECKING, "", "-d", "", "a shader without #version is GLSL 1.10, not ESSL 1.00") \
    SWITCH(relaxed_errors, ANALYZE, "", CHECKING, "", "-r --relaxed-errors", "", \
           "only warn of a missing #extension or default precision") \
    SWITCH(relaxed_vulkan, ANALYZE, "relaxed", RELAXED, "-R", SAME, "", "allow loose uniforms, atomic counters and gl_VertexID") \
    \
    SWITCH(auto_bind_uniforms, LINK, "autoBindUniforms", BINDINGS, "-fauto-bind-uniforms", \
           "--amb --auto-map-bindings --auto-map-binding", "auto-map-bindings", "assign the bindings that the shader leaves out") \
    SWITCH(auto_map_locations, LINK, "autoMapLocations", BINDINGS, "-fauto-map-locations", "--aml --auto-map-locations", \
           "auto-map-locations", "assign the locations that the shader leaves out") \
    SWITCH(bindings_by_kind, LINK, "", BINDINGS, "--bindings-per-resource-type", SAME, "", \
           "count automatic bindings apart for each kind of resource") \
    SWITCH(unbounded_bindings, ANALYZE, "", BINDINGS, "--relax-set-binding-limits", SAME, "", \
           "allow sets above 62 and bindings above 65534") \
    \
    SWITCH(hlsl_offsets, ANALYZE, "", CODE, "-fhlsl-offsets", "--hlsl-offsets", "hlsl-offsets", \
           "pack the vectors in blocks as HLSL does") \
    SWITCH(invert_y, GENERATE, "invertY", CODE, "-finvert-y", "--iy --invert-y", "invert-y", "negate gl_Position.y") \
    SWITCH(nan_clamp, GENERATE, "", CODE, "-fnan-clamp", "--nan-clamp", "nan-clamp", \
           "min, max and clamp prefer the operand that is not a NaN") \
    SWITCH(zero_init, LINK, "zeroInit", CODE, "-fzero-init", SAME, "zero-init", \
           "variables and outputs are zero until they are written") \
    SWITCH(keep_uncalled, LINK, "", CODE, "", "--ku --keep-uncalled", "keep-uncalled", "keep the functions that main never calls") \
    SWITCH(combine_samplers, LINK, "", CODE, "-fauto-combined-image-sampler", "--auto-sampled-textures", "", \
           "combine each texture with a sampler of its own") \
    SWITCH(discard_is_terminate, GENERATE, "", CODE, "", "--discard-is-terminate", "", "in SPIR-V 1.6 too, 'discard' terminates") \
    SWITCH(preserve_bindings, GENERATE, "preserveBindings", CODE, "-fpreserve-bindings", SAME, "", \
           "keep unused descriptors when optimizing") \
    SWITCH(keep_variables, GENERATE, "", CODE, "-fno-promote-variables", SAME, "", \
           "when optimizing, keep variables in memory and share no expressions") \
    SWITCH(dump_ir, GENERATE, "", CODE, "-fdump-ir", SAME, "", "list the functions after each step, among the messages") \
    SWITCH(verify_ir, GENERATE, "", CODE, "-fverify-ir", SAME, "", "check the compiler's own invariants after each step") \
    SWITCH(strip_names, GENERATE, "stripNames", CODE, "", "", "", "") \
    \
    SWITCH(require_outputs, LINK, "", LINKING, "--validate-io", SAME, "", "an input that the stage before does not supply is an error") \
    SWITCH(remove_unread_outputs, LINK, "", LINKING, "--lto", SAME, "", "remove the outputs that the next stage never reads") \
    SWITCH(export_functions, LINK, "", LINKING, "--no-link", SAME, "", "write a library without 'main' that exports its functions") \
    \
    SWITCH(suppress_warnings, LINK, "suppressWarnings", MESSAGES, "-w", "-w --suppress-warnings", "", "print no warnings") \
    SWITCH(warnings_are_errors, LINK, "warningsAreErrors", MESSAGES, "-Werror", "", "", "make warnings errors")

/* The options that driver/settings.c has to check or convert. The second column is the field's type. After the flags
 * come the name of their value, the help, and the function in driver/command/ that reads the value. */
#define SETTINGS(SETTING) \
    SETTING(stage, TEXT, "stage", LANGUAGE, "-fshader-stage=", "-S", "STAGE", "the stage of later inputs: vert, frag, comp...", set_stage) \
    SETTING(version, TEXT, "version", LANGUAGE, "-std=", "--glsl-version", "VERSION", "override #version: 450, 450core, 310es...", \
            set_language_version) \
    SETTING(spirv_version, NUMBER, "", LANGUAGE, "--target-spv=", "", "VERSION", "spv1.0 to spv1.6; by default the environment's", \
            set_spirv_version) \
    SETTING(entry_point, TEXT, "entryPoint", LANGUAGE, "", "-e --entry-point", "NAME", \
            "what the module calls its entry point, given --sep", STORES(entry_point)) \
    SETTING(source_entry_point, TEXT, "", LANGUAGE, "", "--sep --source-entrypoint", "NAME", "the function that is the entry point", \
            set_source_entry_point) \
    SETTING(preamble, TEXT, "", PREPROCESSOR, "", "-P? --P --preamble-text", "TEXT", "read the directives in TEXT after #version", \
            add_preamble) \
    SETTING(first_uniform_location, NUMBER, "", BINDINGS, "--uniform-base", SAME, "N", \
            "the first automatic location of OpenGL's uniforms", set_first_uniform_location) \
    SETTING(warnings, TEXT, "warnings", MESSAGES, "-W*", SAME, "NAME", "turn on a warning, or 'all'; likewise -Wno-NAME and -Werror=NAME", \
            add_warning) \
    SETTING(reflect, BOOL, "", OUTPUT, "--reflect=", SAME, "FILE", "describe the module's interface in JSON", set_reflection_path) \
    SETTING(default_version, TEXT, "defaultVersion", LANGUAGE, "", "", "", "", NULL) \
    /* Each of these is set by several flags, which driver/command/flag_table.h lists. */ \
    SETTING(opengl, BOOL, "", LANGUAGE, "", "", "", "", NULL) \
    SETTING(vulkan_version, NUMBER, "", LANGUAGE, "", "", "", "", NULL) \
    SETTING(preprocess_only, BOOL, "", OUTPUT, "", "", "", "", NULL) \
    SETTING(optimization, NUMBER, "", CODE, "", "", "", "", NULL) \
    SETTING(debug_info, NUMBER, "", CODE, "", "", "", "", NULL)
/* clang-format on */

#endif
