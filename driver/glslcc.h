/* glslcc: compiles GLSL to SPIR-V.
 *
 * The library has no global state and needs no initialisation. Any number of threads may compile at once. */
#ifndef GLSLCC_H
#define GLSLCC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLSLCC_API __attribute__((visibility("default")))

typedef struct {
    const char *path; /* tells files apart, and names this one in messages */
    const char *text; /* NULL if the file cannot be had */
    size_t length;
    const char *failure; /* why not, or NULL if it simply does not exist */
} glslcc_included_file;

/* Zeroed options compile for Vulkan 1.0, taking the stage from '#pragma shader_stage'. */
typedef struct {
    const char *stage; /* "vertex" or "vert", "fragment" or "frag", and so on */
    bool opengl;
    unsigned spirv_version; /* 13 is SPIR-V 1.3 */
    const char *preamble;   /* directives to read after #version */
    bool preprocess_only;
    int optimization; /* 0 for none, 1 for speed, 2 for size */
    bool keep_variables, strip_names;
    bool auto_map_locations, auto_bind_uniforms;
    bool suppress_warnings, warnings_are_errors;
    bool colour;

    /* Finds the file of an #include. What it returns must stay valid until glslcc_compile does. */
    glslcc_included_file (*include)(void *user, const char *requested, const char *includer, bool angled);
    void *include_user;
} glslcc_options;

typedef struct {
    bool succeeded;
    const uint32_t *words; /* the module */
    size_t word_count;
    const char *preprocessed;
    size_t preprocessed_length;
    const char *log; /* the diagnostics, as the command line prints them */
    void *internal;
} glslcc_result;

/* `path` names the source in messages. Pass the result to glslcc_release, whether or not it succeeded. */
GLSLCC_API glslcc_result glslcc_compile(const char *path, const char *source, size_t length,
                                        const glslcc_options *options);
GLSLCC_API void glslcc_release(glslcc_result *result);

#ifdef __cplusplus
}
#endif

#endif
