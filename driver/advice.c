/* The compiler words its advice for the command line. A program that calls the library has no flags to pass, so here
 * each piece of advice is put in terms of glslcc_options. */
#include "driver/library.h"

/* A phrase comes before any that it contains. */
static const struct {
    char flag[56], field[56];
} phrases[] = {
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

const char *advise_fields(Arena *arena, const char *message)
{
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        const char *found = strstr(message, phrases[i].flag);
        if (found)
            message = arena_format(arena, "%.*s%s%s", (int)(found - message), message, phrases[i].field,
                                   found + strlen(phrases[i].flag));
    }
    return message;
}
