/* libshaderc's interface over glslcc's. Each setter fills in a field of Options, and a compile is one call of
 * glslcc_compile:
 *
 *     shaderc_compile_options_set_invert_y(options, true)    sets    options->plain.invert_y
 */
#ifndef CLIENTS_SHADERC_OPTIONS_H
#define CLIENTS_SHADERC_OPTIONS_H

#include "clients/dropin/dropin.h"

#define SHADERC_EXPORT GLSLCC_API
#include "clients/shaderc/include/shaderc/shaderc.h"

enum { STAGE_COUNT = 14, UNIFORM_KIND_COUNT = shaderc_uniform_kind_unordered_access_view };

typedef struct shaderc_compile_options {
    glslcc_options plain; /* without pointers, so that it can be copied */
    const char *failure;  /* a setter cannot fail, so the compile does */
    char *macros;
    char version[32];
    shaderc_source_language language;
    shaderc_target_env environment;
    uint32_t environment_version, largest_bound;
    glslcc_limit limits[LIMIT_COUNT];
    glslcc_binding_base bases[STAGE_COUNT * UNIFORM_KIND_COUNT];
    shaderc_include_resolve_fn resolve;
    shaderc_include_result_release_fn release;
    void *include_user;
} Options;

void choose_stage(glslcc_options *options, shaderc_shader_kind kind);

/* Returns why the options cannot be used, or NULL. The translation points into them. */
const char *translate_options(const Options *options, glslcc_options *translation);

#endif
