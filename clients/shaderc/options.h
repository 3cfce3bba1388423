/* libshaderc's interface over glslcc's. Programs keep shaderc's own headers, so only its binary interface is repeated
 * here: its handles are pointers, and its enumerations are ints. Each setter fills in a field of Options, and a compile
 * is one call of glslcc_compile:
 *
 *     shaderc_compile_options_set_invert_y(options, true)    sets    options->plain.invert_y
 */
#ifndef CLIENTS_SHADERC_OPTIONS_H
#define CLIENTS_SHADERC_OPTIONS_H

#include "clients/dropin/dropin.h"

typedef struct {
    const char *name; /* empty after a failure, whose reason is then the content */
    size_t name_length;
    const char *content;
    size_t content_length;
    void *user;
} IncludeResult;

typedef IncludeResult *Resolver(void *user, const char *requested, int angled, const char *includer, size_t depth);
typedef void Releaser(void *user, IncludeResult *result);

enum { STAGE_COUNT = 14, UNIFORM_KIND_COUNT = 5 };

typedef struct {
    glslcc_options plain; /* without pointers, so that it can be copied */
    const char *failure;  /* a setter cannot fail, so the compile does */
    char *macros;
    char version[32];
    bool is_hlsl;
    int environment;
    uint32_t environment_version, largest_bound;
    glslcc_limit limits[LIMIT_COUNT];
    glslcc_binding_base bases[STAGE_COUNT * UNIFORM_KIND_COUNT];
    Resolver *resolve;
    Releaser *release;
    void *include_user;
} Options;

/* Sets the stage from a shaderc_shader_kind. */
void choose_stage(glslcc_options *options, int kind);

/* Returns why the options cannot be used, or NULL. The translation points into them. */
const char *translate_options(const Options *options, glslcc_options *translation);

#endif
