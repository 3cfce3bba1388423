/* What the caller of the library asked for, checked and in the compiler's own terms. driver/glslcc.h says what each
 * option means. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/include/glslcc_limits.h"
#include "base/option_table.h"
#include "base/warning.h"

/* Each stage: its constant, its word in definition files, its glslc name, and how a message calls it. */
#define STAGES(STAGE)                                                                                                  \
    STAGE(VERTEX, vertex, "vert", "vertex")                                                                            \
    STAGE(TESS_CONTROL, tesscontrol, "tesc", "tessellation control")                                                   \
    STAGE(TESS_EVALUATION, tesseval, "tese", "tessellation evaluation")                                                \
    STAGE(GEOMETRY, geometry, "geom", "geometry")                                                                      \
    STAGE(FRAGMENT, fragment, "frag", "fragment")                                                                      \
    STAGE(COMPUTE, compute, "comp", "compute")                                                                         \
    STAGE(TASK, task, "task", "task")                                                                                  \
    STAGE(MESH, mesh, "mesh", "mesh")                                                                                  \
    STAGE(RAY_GENERATION, raygen, "rgen", "ray generation")                                                            \
    STAGE(INTERSECTION, intersection, "rint", "intersection")                                                          \
    STAGE(ANY_HIT, anyhit, "rahit", "any-hit")                                                                         \
    STAGE(CLOSEST_HIT, closesthit, "rchit", "closest-hit")                                                             \
    STAGE(MISS, miss, "rmiss", "miss")                                                                                 \
    STAGE(CALLABLE, callable, "rcall", "callable")

#define STAGE_CONSTANT(constant, word, suffix, description) STAGE_##constant,
typedef enum { STAGE_UNKNOWN, STAGES(STAGE_CONSTANT) STAGE_COUNT } Stage;

typedef enum { CLIENT_VULKAN, CLIENT_OPENGL } Client;
typedef enum { PROFILE_CORE, PROFILE_COMPATIBILITY, PROFILE_ES } Profile;
enum { LONGEST_ESSL_NAME = 1024 }; /* ESSL 3.20, 3.4 and 3.8 */
typedef enum { OPTIMIZE_NONE, OPTIMIZE_SPEED, OPTIMIZE_SIZE } Optimization;

typedef enum {
    DEBUG_INFO_NONE,
    DEBUG_INFO_LINES, /* -g: the sources, and OpLine */
    DEBUG_INFO_FULL,  /* -gVS: NonSemantic.Shader.DebugInfo.100, with the sources */
} DebugInfo;

/* The kinds of resource whose bindings can start from a base of their own. */
typedef enum {
    BINDING_SAMPLER,
    BINDING_TEXTURE,
    BINDING_COMBINED_SAMPLER,
    BINDING_IMAGE,
    BINDING_UNIFORM_BLOCK,
    BINDING_BUFFER_BLOCK,
    BINDING_ACCELERATION_STRUCTURE,
    BINDING_TENSOR,
    BINDING_KIND_COUNT
} BindingKind;

typedef struct {
    const char *path; /* tells files apart, and names this one in messages */
    const char *text; /* NULL if the file cannot be had */
    size_t length;
    const char *failure; /* why not, or NULL if it simply does not exist */
} IncludedFile;

/* Finds the file of an #include directive. What it returns must stay valid until the compilation ends. */
typedef struct {
    IncludedFile (*open)(void *user, const char *requested, const char *includer, bool angled);
    void *user;
} Includer;

/* What lexer/conditional.c remembers from one compilation to the next. */
typedef struct {
    uint64_t *slots; /* NULL if there is no cache */
    uint32_t count;
} ScanCache;

/* Added to each explicit binding of its kind, and where automatic ones start. */
typedef struct {
    Stage stage; /* STAGE_UNKNOWN for all */
    BindingKind kind;
    uint32_t base;
    bool is_for_one_set;
    uint32_t set;
} BindingBase;

typedef struct {
    const char *name;
    uint32_t location;
} UniformLocation;

/* A block that the relaxed rules make of loose uniforms or of atomic counters. */
typedef struct {
    const char *name;
    bool has_set, has_binding;
    uint32_t set, binding;
} ImplicitBlock;

typedef enum { BACKING_UNIFORM, BACKING_BUFFER, BACKING_PUSH_CONSTANT } Backing;

typedef struct {
    const char *name;
    Backing backing;
} BlockBacking;

/* What a definition's condition can ask of the options and the profile; docs/definitions.md explains each. */
#define LANGUAGE_MODES(MODE)                                                                                           \
    MODE(LENIENT, lenient)                                                                                             \
    MODE(RELAXED, relaxed)                                                                                             \
    MODE(UNBOUNDED, unbounded)                                                                                         \
    MODE(NATIVE, native)                                                                                               \
    MODE(SPIRV, spirv)                                                                                                 \
    MODE(COMPATIBILITY, compatibility)

#define LANGUAGE_MODE_POSITION(constant, word) LANGUAGE_MODE_POSITION_##constant,
#define LANGUAGE_MODE_BIT(constant, word) LANGUAGE_MODE_##constant = 1 << LANGUAGE_MODE_POSITION_##constant,
enum { LANGUAGE_MODES(LANGUAGE_MODE_POSITION) };
enum { LANGUAGE_MODES(LANGUAGE_MODE_BIT) };

/* Another value for a built-in constant such as gl_MaxDrawBuffers. */
typedef struct {
    const char *name;
    int32_t value;
} ResourceLimit;

/* ESSL 1.00, appendix A: what a device may lack, by the name of the limit that is 0 if it does. */
#define ABILITY_CONSTANT(name, c_field) ABILITY_##name,
typedef enum { GLSLCC_ABILITY_ROWS(ABILITY_CONSTANT) ABILITY_COUNT } Ability;

const char *ability_name(Ability ability);
/* ABILITY_COUNT if there is none of that name. */
Ability ability_named(const char *name);

/* A client's own words for a piece of advice; see advice.h. */
typedef struct {
    const char *name, *text;
} Phrase;

#define DECLARE_SWITCH(field, ...) bool field;

typedef struct {
    Client client;
    uint32_t spirv_version;  /* 13 is SPIR-V 1.3 */
    uint32_t vulkan_version; /* likewise; only debug information records it */
    uint32_t forced_version; /* overrides #version unless it is 0 */
    Profile forced_profile;
    uint32_t default_version; /* for a source without #version, unless it is 0 */
    Profile default_profile;
    const char *entry_point;        /* its name in the module, or NULL */
    const char *source_entry_point; /* and in the source */
    const char *preamble;           /* text that is read after #version, or NULL */
    Includer includer;
    ScanCache scan_cache;
    const ResourceLimit *limits;
    size_t limit_count;
    uint32_t missing_abilities; /* a bit for each Ability */

    Optimization optimization;
    DebugInfo debug_info;
    const BindingBase *binding_bases; /* a later one overrides an earlier */
    size_t binding_base_count;
    uint32_t default_sets[STAGE_COUNT];
    const UniformLocation *uniform_locations;
    size_t uniform_location_count;
    uint32_t first_uniform_location;
    ImplicitBlock uniform_block, counter_block;
    const BlockBacking *backings;
    size_t backing_count;
    WarningChoices warnings;
    const Phrase *phrases;
    size_t phrase_count;
    bool names_flags;
    bool takes_every_version; /* also those that have no form in SPIR-V */
    uint8_t language_modes;   /* LANGUAGE_MODE_ bits, derived from the switches */
    SWITCHES(DECLARE_SWITCH)
} Options;

/* The newest SPIR-V that every device of this version of Vulkan takes; 10 for OpenGL's 0. */
uint32_t usual_spirv_version(uint32_t vulkan_version);
/* The oldest Vulkan that takes this version of SPIR-V. */
uint32_t first_vulkan_version(uint32_t spirv_version);

/* The stage that glslc calls `name`, in its long or its short form; STAGE_UNKNOWN if there is none. */
Stage stage_named(const char *name);

/* The stage that the path's suffix implies, as in 'x.frag'; STAGE_UNKNOWN if there is none. */
Stage stage_of_path(const char *path);
/* Counts through the stages so that each comes after those that feed it. */
Stage stage_in_pipeline_order(uint32_t position);

const char *stage_suffix(Stage stage);

/* As in "a fragment shader". */
const char *stage_description(Stage stage);

/* A version of GLSL. No two have the same number. */
typedef struct {
    uint16_t number;
    bool is_es;
    bool has_spirv; /* GL_KHR_vulkan_glsl and GL_ARB_gl_spirv take it */
} VersionRow;

/* NULL if there is none of that number. */
const VersionRow *find_version(uint64_t number);

/* Reads a version as command lines spell it: "450", "450core", "150compatibility" or "310es". */
bool parse_language_version(const char *text, uint32_t *version, Profile *profile);

#define LANGUAGE_VERSIONS "100, 110 to 150, 300es, 310es, 320es, 330 or 400 to 460"

#endif
