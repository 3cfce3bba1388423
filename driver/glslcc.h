/* glslcc: compiles GLSL to SPIR-V.
 *
 * The library has no global state, needs no initialisation, and touches no file. Any number of threads may compile at
 * once. Everything that a result points to belongs to it, and lasts until glslcc_release. The caller's locale
 * and floating-point environment have no effect, and are left as they were. */
#ifndef GLSLCC_H
#define GLSLCC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GLSLCC_VERSION "0.3.0"
/* To put the amalgamation in a DLL with MSVC, define this as __declspec(dllexport). */
#ifndef GLSLCC_API
#if defined(__GNUC__) && !defined(_WIN32)
#define GLSLCC_API __attribute__((visibility("default")))
#else
#define GLSLCC_API
#endif
#endif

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
    GLSLCC_BINDING_ACCELERATION_STRUCTURE,
    GLSLCC_BINDING_TENSOR
} glslcc_binding_kind;

/* Added to each explicit binding of its kind, and where automatic ones start. */
typedef struct {
    const char *stage; /* NULL for every stage */
    glslcc_binding_kind kind;
    uint32_t base;
    bool is_for_one_set; /* then it overrides any base for all sets */
    uint32_t set;
} glslcc_binding_base;

/* The descriptor set of the resources that name none. */
typedef struct {
    const char *stage; /* NULL for every stage */
    uint32_t set;
} glslcc_default_set;

/* For an OpenGL uniform that names no location. */
typedef struct {
    const char *name;
    uint32_t location;
} glslcc_uniform_location;

/* A block that the relaxed rules make. Zeroed, it has its usual name, the default set and the first free binding. */
typedef struct {
    const char *name;
    bool has_set, has_binding;
    uint32_t set, binding;
} glslcc_implicit_block;

typedef enum { GLSLCC_BACKING_UNIFORM, GLSLCC_BACKING_BUFFER, GLSLCC_BACKING_PUSH_CONSTANT } glslcc_backing;

/* What the block of this name is, whatever its declaration says. */
typedef struct {
    const char *name;
    glslcc_backing backing;
} glslcc_block_backing;

/* The text that 'glslang -q' prints. Most of the flags after the first are glslang's options of reflection. */
enum {
    GLSLCC_QUERY = 1,
    GLSLCC_QUERY_STRICT_ARRAY_SUFFIX = 2,
    GLSLCC_QUERY_BASIC_ARRAY_SUFFIX = 4,
    GLSLCC_QUERY_INTERMEDIATE_IO = 8,
    GLSLCC_QUERY_SEPARATE_BUFFERS = 16,
    GLSLCC_QUERY_ALL_BLOCK_VARIABLES = 32,
    GLSLCC_QUERY_UNWRAP_IO_BLOCKS = 64,
    GLSLCC_QUERY_WRITTEN_BINDINGS = 128, /* an automatic binding shows as -1 */
    GLSLCC_QUERY_ALL_IO_VARIABLES = 256,
    GLSLCC_QUERY_SHARED_STD140_BUFFERS = 512, /* a block that is 'shared' or 'std140' is listed whole, used or not */
    GLSLCC_QUERY_SHARED_STD140_UNIFORMS = 1024,
    GLSLCC_QUERY_DECLARATIONS = 2048, /* each entry has its `declaration` */
    GLSLCC_QUERY_WITHOUT_TEXT = 4096  /* `query_text` is NULL, which saves most of the time */
};

/* Another value for a built-in constant: "gl_MaxDrawBuffers", or "gl_MaxComputeWorkGroupSizeX" for a component.
 * Or 0 for a switch of ESSL 1.00's appendix A, such as "whileLoops", to refuse what it names. */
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

/* What messages say when they advise changing an option, as in {"relaxed_vulkan", "tick 'Legacy shaders'"}. The manual
 * lists the names. */
typedef struct {
    const char *name, *phrase;
} glslcc_advice;

typedef enum {
    GLSLCC_LOG_TEXT,           /* "a.frag:3:5: error: ...", and the line of source */
    GLSLCC_LOG_GLSLANG,        /* "ERROR: a.frag:3: ..." */
    GLSLCC_LOG_GLSLANG_COLUMNS /* "ERROR: a.frag:3:5: ..." */
} glslcc_log_style;

/* `allocate` returns NULL when it fails, and otherwise a block aligned as malloc's are. */
typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} glslcc_allocator;

/* Remembers where the groups that #if skips end, for a caller that compiles the same files many times. Zero it first,
 * and give each thread its own. It knows a text by its address, so every source and included file must stay in place
 * and unchanged until the cache is zeroed again. */
typedef struct {
    uint64_t entries[8192];
} glslcc_scan_cache;

/* Zeroed options compile for Vulkan 1.0, with the stage of '#pragma shader_stage' or else of the path's suffix. */
typedef struct {
    const char *stage;       /* "vertex" or "vert", "fragment" or "frag", and so on */
    bool opengl;             /* and not Vulkan */
    unsigned spirv_version;  /* 10 to 16: 13 is SPIR-V 1.3 */
    const char *version;     /* overrides #version: "450", "450core", "310es" */
    const char *entry_point; /* what the module calls main */
    const char *preamble;    /* directives or code to read after #version */
    const glslcc_limit *limits;
    size_t limit_count;

    bool preprocess_only;
    bool reflect;

    glslcc_optimization optimization;
    glslcc_debug_info debug_info;
    bool strip_names;
    bool keep_variables;    /* when optimizing: no SSA values for variables, and no shared subexpressions */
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
    bool relaxed_vulkan;     /* GL_EXT_vulkan_glsl_relaxed: loose uniforms, atomic counters and gl_VertexID in Vulkan */
    glslcc_implicit_block uniform_block; /* gl_DefaultUniformBlock */
    glslcc_implicit_block counter_block; /* gl_AtomicCounterBlock, with "_BINDING" after it; it takes no binding here */
    const glslcc_block_backing *backings;
    size_t backing_count;

    const glslcc_default_set *default_sets;
    size_t default_set_count;
    bool bindings_by_kind;   /* each kind of resource counts its automatic bindings apart, as OpenGL does */
    bool unbounded_bindings; /* sets above 62 and bindings above 65534 */
    const glslcc_uniform_location *uniform_locations;
    size_t uniform_location_count;
    uint32_t first_uniform_location; /* of the automatic ones */

    bool export_functions;      /* a library for a SPIR-V linker: no 'main', and every function is exported */
    bool require_outputs;       /* an input that the stage before does not supply is an error, not a warning */
    bool remove_unread_outputs; /* those that the next stage never reads */
    bool relaxed_errors;        /* a missing #extension or default precision, and their like, are warnings */
    unsigned query;             /* GLSLCC_QUERY, with any of the flags that follow it */

    const char *default_version; /* for a source without #version; spelled as `version` is */
    /* Takes the place of `include`. The depth is 1 for an #include in the source itself. */
    glslcc_included_file (*include_at_depth)(void *user, const char *requested, const char *includer, bool angled,
                                             size_t depth);
    /* Gets back every answer of those two, failures included, before the compile returns. */
    void (*release_include)(void *user, const glslcc_included_file *file);
    bool stage_is_default;   /* `stage`, even NULL, stands for the path's suffix: '#pragma shader_stage' overrides it */
    bool names_flags;        /* messages advise glslc's flags, and not these fields */
    bool syntax_only;        /* check each source for the target, even one without 'main', and make no module */
    bool without_spirv;      /* check any version by the rules of an OpenGL driver, and make no module */
    bool desktop_by_default; /* where a shader may lack '#version', it is GLSL 1.10 and not ESSL 1.00 */

    /* What would follow each -W, with spaces between: "all no-unused-variable error=uninitialized". */
    const char *warnings;

    const char *source_entry_point; /* the function that takes the place of 'main' */
    const glslcc_advice *advice;    /* the caller's own words; for the rest, `names_flags` decides */
    size_t advice_count;
    glslcc_log_style log_style;
    bool dump_ir;                  /* the log begins with a listing of the functions after each step of the compiler */
    bool verify_ir;                /* check the compiler's own invariants after each step */
    bool any_version;              /* with `opengl`: also compile the versions that SPIR-V lacks, such as ESSL 1.00 */
    bool keeps_compatibility;      /* `version` takes the compatibility profile if #version names that */
    const char *debug_path;        /* what debug information calls each module's first source, in place of its path */
    glslcc_scan_cache *scan_cache; /* or NULL */
    bool zero_init;                /* locals, private variables, 'out' parameters and outputs start as zero */
    bool dependencies_only;        /* with `preprocess_only`: leave out the text, which takes half of the time */

    uint64_t reserved[8]; /* must be zero: later versions take their options from here */
} glslcc_options;

/* One of the texts that are linked. */
typedef struct {
    const char *path;
    const char *text;
    size_t length;
    /* NULL for the options', or '#pragma shader_stage', or the path's, or else that of the source before. */
    const char *stage;
    const char *preamble; /* NULL for the options' */
    bool continues;       /* it is one more string of the source before, whose stage and preamble hold */
} glslcc_source;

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
    const char *name;              /* of a warning that `warnings` turned on, or NULL */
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
    /* The specialization constant of each array length: -1 for a fixed one, and -2 for one computed from such
     * constants. NULL if all are fixed. */
    const int64_t *array_length_ids;
    const char *image_format; /* as the layout qualifier spells it */
    int64_t alignment;        /* of a buffer reference */
    int readable, writable;   /* 1 or 0: of a storage image, a buffer and its members, as they were declared */
    int used;                 /* 1 or 0: whether the module's code names this descriptor, input or output */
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
    glslcc_variables buffer_references; /* the block behind each */
} glslcc_reflection;

typedef struct {
    const char *stage;
    size_t first_source; /* the index of the first of its sources */
    const uint32_t *words;
    size_t word_count;
    const glslcc_reflection *reflection;
} glslcc_module;

typedef enum {
    GLSLCC_TYPE_NUMERIC,
    GLSLCC_TYPE_STRUCT,
    GLSLCC_TYPE_BLOCK,
    GLSLCC_TYPE_REFERENCE,
    GLSLCC_TYPE_OPAQUE
} glslcc_type_kind;

/* A qualifier or an item of a layout, as GLSL spells it: {"readonly"}, {"binding", 2}. */
typedef struct {
    const char *name;
    uint32_t value;
} glslcc_qualifier;

/* The type and qualifiers of a variable or member, in the source's terms. */
typedef struct glslcc_declaration {
    const char *name; /* of a member; otherwise "" */
    const char *type; /* as GLSL spells it, without array sizes */
    glslcc_type_kind kind;
    const char *scalar;            /* of its components or texels, or NULL */
    uint32_t columns, rows;        /* a vector is one column; what is not numeric has 1 and 1 */
    const uint32_t *array_lengths; /* outermost first; 0 if it has no size */
    size_t array_depth;
    const glslcc_qualifier *qualifiers; /* inherited, then written, then assigned: a later one overrides an earlier */
    size_t qualifier_count;
    const struct glslcc_declaration *members;
    size_t member_count;
} glslcc_declaration;

/* One line of the text of 'glslang -q'. What does not apply is -1. */
typedef struct {
    const char *name;
    int64_t offset, size, index, binding, member_count;
    uint32_t type, stages; /* OpenGL's number for the type, and glslang's mask of stages */
    uint64_t stride, top_stride;
    const glslcc_declaration *declaration; /* NULL without GLSLCC_QUERY_DECLARATIONS */
    /* In a buffer, with strict suffixes: the length of the block's member that holds it. Otherwise 1. */
    int64_t top_size;
} glslcc_query_entry;

typedef struct {
    const glslcc_query_entry *const *items;
    size_t count;
} glslcc_query_list;

typedef struct {
    glslcc_query_list uniforms, uniform_blocks, buffer_variables, buffer_blocks, inputs, outputs;
    uint32_t workgroup_size[3];    /* zeros without a compute stage */
    uint32_t tile_shading_rate[3]; /* of GL_QCOM_tile_shading, or zeros */
} glslcc_query;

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
    const char *log; /* the diagnostics as the command line prints them; never NULL */
    /* The path of each included file, once, in the order of reading. One that could not be had comes last: by the path
     * that the callback gave, or else as it was requested. */
    glslcc_strings dependencies;
    void *internal;

    /* One for each stage, in the order of the pipeline. `stage`, `words` and `reflection` above are the first's. */
    const glslcc_module *modules;
    size_t module_count;
    const char *query_text;
    bool failed_to_link;       /* every source is right by itself, but they do not fit together */
    const glslcc_query *query; /* what `query_text` says, as structures */

    uint64_t reserved[16]; /* for later versions */
} glslcc_result;

/* `path` names the source in messages, and `options` may be NULL. Bad options and exhausted memory fail with a
 * diagnostic like any other error. Pass the result to glslcc_release, whether or not it succeeded. */
GLSLCC_API glslcc_result glslcc_compile(const char *path, const char *source, size_t length,
                                        const glslcc_options *options);
/* Links the sources of each stage into one module, and checks the stages against each other. */
GLSLCC_API glslcc_result glslcc_link(const glslcc_source *sources, size_t count, const glslcc_options *options);

/* The steps of glslcc_link, for a caller that has its shaders one at a time, or wants several modules of one. Each
 * reads its own share of the options, which the manual lists. Release every result, in any order. A result and those
 * that were made from it share memory, so only one thread at a time may use or release them. */

/* Checks the sources, and keeps them as a unit with its own target and limits. The unit may lack what others can bring,
 * such as 'main'. */
GLSLCC_API glslcc_result glslcc_analyze(const glslcc_source *sources, size_t count, const glslcc_options *options);
/* Makes a pipeline of successful results of glslcc_analyze. A unit may go into any number of pipelines. */
GLSLCC_API glslcc_result glslcc_link_units(const glslcc_result *units, size_t count, const glslcc_options *options);
/* The module of one stage, or with NULL of every stage; and its reflection, if the options ask. */
GLSLCC_API glslcc_result glslcc_generate(const glslcc_result *pipeline, const char *stage,
                                         const glslcc_options *options);
/* The `query` and `query_text` of a pipeline. */
GLSLCC_API glslcc_result glslcc_query_pipeline(const glslcc_result *pipeline, const glslcc_options *options);

GLSLCC_API void glslcc_release(glslcc_result *result);

/* The newest `spirv_version` that every device of this `vulkan_version` takes: 13 for 11. */
GLSLCC_API unsigned glslcc_usual_spirv_version(unsigned vulkan_version);

/* The GLSLCC_VERSION of the library that is running. Make it a part of the key of any cache of modules. */
GLSLCC_API const char *glslcc_version(void);

#ifdef __cplusplus
}
#endif

#endif
