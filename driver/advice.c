/* The compiler words its advice for glslc's command line. Here it is put in terms of glslang's flags, or, for a program
 * that calls the library and has no flags to pass, of glslcc_options. */
#include "driver/library.h"

typedef struct {
    char written[56], reworded[56];
} Phrase;

/* In each table, a phrase comes before any that it contains. */
static const Phrase fields[] = {
    {"with --target-env=vulkan1.1, or with --target-spv=spv1.", "with 'spirv_version' 1"},
    {"with --target-env=vulkan1.2, or with --target-spv=spv1.", "with 'spirv_version' 1"},
    {"with --target-env=vulkan1.3, or with --target-spv=spv1.", "with 'spirv_version' 1"},
    {"with --target-spv=spv1.", "with 'spirv_version' 1"},
    {"with --target-env=vulkan1.1", "with 'spirv_version' 13"},
    {"with --target-env=vulkan1.2", "with 'spirv_version' 15"},
    {"a later --target-env", "a later 'spirv_version'"},
    {"needs --target-env=opengl", "needs 'opengl' set"},
    {"needs --target-env=vulkan", "needs 'opengl' unset"},
    {"the relaxed rules of -R", "'relaxed_vulkan'"},
    {"compile with -R", "set 'relaxed_vulkan'"},
    {"compile with -std=450", "set 'default_version'"},
    {"compile with -fshader-stage=fragment", "set 'stage'"},
    {"compile with -fauto-map-locations", "set 'auto_map_locations'"},
    {"compile with -fauto-bind-uniforms", "set 'auto_bind_uniforms'"},
    {"add its folder with -I", "no include callback supplied it"},
    {"which -flimit can", "which 'limits' can"},
    {"compile with -V or -G", "unset 'without_spirv'"},
    {"leave out --no-link", "unset 'export_functions'"},
};

static const Phrase glslang_flags[] = {
    {"with --target-env=vulkan", "with --target-env vulkan"},
    {"with --target-spv=spv", "with --target-env spirv"},
    {"needs --target-env=opengl", "needs -G"},
    {"needs --target-env=vulkan", "needs -V"},
    {"compile with -std=450", "compile with --glsl-version 450"},
    {"compile with -fauto-map-locations", "compile with --auto-map-locations"},
    {"compile with -fauto-bind-uniforms", "compile with --auto-map-bindings"},
    {"which -flimit can", "which a .conf file can"},
};

static const char *reword(Arena *arena, const char *message, const Phrase *phrases, size_t count)
{
    for (const Phrase *phrase = phrases; phrase < phrases + count; phrase++) {
        const char *found = strstr(message, phrase->written);
        if (found)
            message = arena_format(arena, "%.*s%s%s", (int)(found - message), message, phrase->reworded,
                                   found + strlen(phrase->written));
    }
    return message;
}

const char *reword_advice(Arena *arena, const char *message, const glslcc_options *options)
{
    if (!options->names_flags)
        return reword(arena, message, fields, COUNT_OF(fields));
    return options->names_glslang_flags ? reword(arena, message, glslang_flags, COUNT_OF(glslang_flags)) : message;
}
