/* glslcc: compiles GLSL to SPIR-V.
 *
 * The library has no global state, needs no initialisation, and touches no file. Any number of threads may compile at
 * once. Everything that a result points to belongs to it, and lasts until glslcc_release. */
#ifndef GLSLCC_H
#define GLSLCC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GLSLCC_VERSION "0.2.0"
#define GLSLCC_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Options */

typedef enum { GLSLCC_OPTIMIZE_NONE, GLSLCC_OPTIMIZE_SPEED, GLSLCC_OPTIMIZE_SIZE } glslcc_optimization;

typedef enum {
    GLSLCC_DEBUG_NONE,
    GLSLCC_DEBUG_LINES, /* the sources and line numbers */
    GLSLCC_DEBUG_FULL   /* NonSemantic.Shader.DebugInfo.100 */
} glslcc_debug_info;

typedef enum {
    GLSLCC_BINDING_SAMPLER,
    GLSLCC_BINDING_TEXTURE,
    GLSLCC_BINDING_COMBINED_SAMPLER,
    GLSLCC_BINDING_IMAGE,
    GLSLCC_BINDING_UNIFORM_BLOCK,
    GLSLCC_BINDING_BUFFER_BLOCK,
    GLSLCC_BINDING_ACCELERATION_STRUCTURE
} glslcc_binding_kind;

/* Added to each explicit binding of its kind, and where automatic ones start. */
typedef struct {
    const char *stage; /* NULL for every stage */
    glslcc_binding_kind kind;
    uint32_t base;
} glslcc_binding_base;

/* Another value for a built-in constant: "gl_MaxDrawBuffers", or "gl_MaxComputeWorkGroupSizeX" for a component. */
typedef struct {
    const char *name;
    int32_t value;
} glslcc_limit;

typedef struct {
    const char *path; /* names the file in messages; give one file the same path each time, for '#pragma once' */
    const char *text; /* NULL if the file cannot be had */
    size_t length;
    const char *failure; /* why not, or NULL if it simply does not exist */
} glslcc_included_file;

/* `allocate` returns NULL when it fails, and otherwise a block aligned as malloc's are. */
typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} glslcc_allocator;

/* Zeroed options compile for Vulkan 1.0, with the stage of '#pragma shader_stage' or else of the path's suffix. */
typedef struct {
    const char *stage;       /* "vertex" or "vert", "fragment" or "frag", and so on */
    bool opengl;             /* and not Vulkan */
    unsigned spirv_version;  /* 10 to 16: 13 is SPIR-V 1.3 */
    const char *version;     /* overrides #version: "450", "450core", "310es" */
    const char *entry_point; /* what the module calls main */
    const char *preamble;    /* directives to read after #version */
    const glslcc_limit *limits;
    size_t limit_count;

    bool preprocess_only;
    bool reflect;

    glslcc_optimization optimization;
    glslcc_debug_info debug_info;
    bool strip_names;
    bool keep_variables;    /* no promotion to SSA values, and no sharing of subexpressions */
    bool keep_uncalled;     /* functions that main never calls */
    bool preserve_bindings; /* descriptors that nothing uses */

    bool auto_map_locations, auto_bind_uniforms;
    const glslcc_binding_base *binding_bases;
    size_t binding_base_count;
    bool combine_samplers;     /* textures become combined samplers, and samplers go */
    bool hlsl_offsets;         /* pack the vectors in blocks as HLSL does */
    bool invert_y;             /* negate gl_Position.y */
    bool nan_clamp;            /* min, max and clamp prefer the operand that is not a NaN */
    bool discard_is_terminate; /* in SPIR-V 1.6, where 'discard' otherwise demotes */

    bool suppress_warnings, warnings_are_errors;
    bool colour; /* terminal escapes in the log */

    /* Finds the file of an #include; `angled` tells <name> from "name". What it returns must stay valid until
     * glslcc_compile returns. */
    glslcc_included_file (*include)(void *user, const char *requested, const char *includer, bool angled);
    void *include_user;

    glslcc_allocator allocator; /* zeroed for malloc and free */

    bool pedantic;           /* enforce the rules of the specification that glslc does not */
    unsigned vulkan_version; /* 10 to 14, for debug information to record; by default the first with this SPIR-V */
} glslcc_options;

/* Results */

typedef enum { GLSLCC_ERROR, GLSLCC_WARNING, GLSLCC_NOTE } glslcc_severity;

/* A note adds to the error or warning before it. */
typedef struct {
    glslcc_severity severity;
    const char *message;
    const char *label;             /* more about the marked text, or NULL */
    const char *path;              /* NULL if it is about no file */
    uint32_t line, column;         /* from 1, in bytes; 0 if it is about no particular place */
    uint32_t end_line, end_column; /* just past the marked text */
} glslcc_diagnostic;

/* A descriptor, block, input, output, specialization constant or member. What does not apply is NULL or -1. */
typedef struct glslcc_variable {
    const char *name;              /* "" for a block without an instance name */
    const char *type;              /* as GLSL spells it, without array sizes */
    const char *descriptor_type;   /* a VkDescriptorType in lower case, as in "storage_buffer" */
    const char *builtin;           /* as SPIR-V spells it */
    const uint32_t *array_lengths; /* outermost first; 0 if it is sized at run time */
    size_t array_depth;
    int64_t set, binding, input_attachment_index;
    int64_t location, component, index;
    int64_t offset, size, array_stride, matrix_stride; /* in bytes; a block's size is that of one block */
    bool row_major;
    int64_t constant_id;
    int64_t default_integer; /* a specialization constant's default, converted to each of these types */
    double default_real;
    const struct glslcc_variable *members;
    size_t member_count;
} glslcc_variable;

typedef struct {
    const glslcc_variable *items;
    size_t count;
} glslcc_variables;

typedef struct {
    const char *const *items;
    size_t count;
} glslcc_strings;

/* What the module declares. It has the source's names even if the module has none. */
typedef struct {
    const char *entry_point;
    uint32_t workgroup_size[3];    /* zeros if the stage has none */
    int64_t workgroup_size_ids[3]; /* the specialization constant of each, or -1 */
    glslcc_variables descriptors, push_constants, inputs, outputs, specialization_constants;
    glslcc_strings capabilities, extensions;
} glslcc_reflection;

typedef struct {
    bool succeeded;
    const char *stage; /* "vert", "frag" and so on; NULL if it is unknown */

    /* Only on success, and as the options ask. */
    const uint32_t *words;
    size_t word_count;
    const char *preprocessed;
    size_t preprocessed_length;
    const glslcc_reflection *reflection;

    const glslcc_diagnostic *diagnostics;
    size_t diagnostic_count;
    const char *log;             /* the diagnostics as the command line prints them; never NULL */
    glslcc_strings dependencies; /* the path of each included file, once, in the order of reading */
    void *internal;
} glslcc_result;

/* `path` names the source in messages, and `options` may be NULL. Bad options and exhausted memory fail with a
 * diagnostic like any other error. Pass the result to glslcc_release, whether or not it succeeded. */
GLSLCC_API glslcc_result glslcc_compile(const char *path, const char *source, size_t length,
                                        const glslcc_options *options);
GLSLCC_API void glslcc_release(glslcc_result *result);

#ifdef __cplusplus
}
#endif

#endif
