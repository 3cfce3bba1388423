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

/* A hash table of '#define' lines, by the macro's name. It is at most half full, and a free slot is NULL. */
typedef struct {
    char **lines;
    size_t count, capacity;
} Macros;

/* macros.c: these return false or NULL if memory runs out. Release a copy even then. */
bool define_macro(Macros *macros, const char *name, size_t name_length, const char *value, size_t value_length);
bool copy_macros(Macros *copy, const Macros *macros);
char *join_macros(const Macros *macros);
void release_macros(Macros *macros);

typedef struct shaderc_compile_options {
    glslcc_options plain; /* without pointers, so that it can be copied */
    bool is_exhausted;    /* a setter cannot fail, so the compile does */
    Macros macros;
    char version[32];
    shaderc_source_language language;
    shaderc_target_env environment;
    uint32_t environment_version, spirv_version, largest_bound;
    glslcc_limit limits[LIMIT_COUNT];
    glslcc_binding_base bases[STAGE_COUNT * UNIFORM_KIND_COUNT];
    shaderc_include_resolve_fn resolve;
    shaderc_include_result_release_fn release;
    void *include_user;
} Options;

#define OUT_OF_MEMORY "error: out of memory\n"

void choose_stage(glslcc_options *options, shaderc_shader_kind kind);

/* Returns why the options cannot be used, or NULL. The translation points into them, and lacks their macros. */
const char *translate_options(const Options *options, glslcc_options *translation);

#endif
