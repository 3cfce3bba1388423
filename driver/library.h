/* The library behind glslcc.h. Its work has three steps:
 *
 *     sources --analyze--> a unit for each stage --link--> a pipeline --generate--> modules and reflection
 *
 * glslcc_link runs all three in one Compilation. A caller that runs them one at a time gets a Compilation for each unit
 * and another for the pipeline, which takes the units over. library.c has the steps, and the other files translate
 * between the public structures and the compiler's own. */
#ifndef DRIVER_LIBRARY_H
#define DRIVER_LIBRARY_H

#include "driver/float_state.h"
#include "driver/glslcc.h"
#include "sema/sema.h"
#include "spvgen/ir/module.h"

/* A source as the preprocessor takes it: its strings are joined, and its stage and preamble chosen. */
typedef struct {
    SourceText text;
    const char *preamble;
    uint32_t index; /* of its first string, among the caller's sources */
} Reading;

typedef struct {
    const char *requested;
    IncludedFile file;
} Inclusion;

/* What glslcc_analyze keeps for glslcc_link_units. */
typedef struct {
    bool has_tree; /* that a pipeline can take. Only one can: any other analyses the text again */
    uint32_t source_count;
    VECTOR(Reading) readings;
    VECTOR(Inclusion) inclusions;
} KeptUnit;

/* What the include callback returned, until it is given back. */
typedef struct {
    glslcc_included_file file;
    size_t depth;
} IncludeAnswer;

typedef enum { HOLDS_NOTHING, HOLDS_UNIT, HOLDS_PIPELINE } Contents;

typedef struct Compilation {
    Arena arena, syntax_arena;
    Context context;
    Pipeline pipeline;
    Contents contents; /* that a later step can take */
    size_t references; /* from results, and from the pipelines that it is a part of */
    bool is_exhausted; /* memory ran out, perhaps in the middle of a change, so no later step may use it */
    bool keeps_unit;
    KeptUnit kept;
    VECTOR(struct Compilation *) parts; /* the units of glslcc_link_units */
    VECTOR(const char *) dependencies;
    Map is_dependency;

    /* The call in progress */
    glslcc_options options;
    glslcc_result result;
    const char *path;              /* of the source at hand, for the messages that have no place */
    VECTOR(IncludeAnswer) answers; /* a stack, with the innermost file last */
    Preprocessor preprocessor;
    FloatState host_state;
} Compilation;

/* library.c: analyses and links one source, and makes no module. The context has an index; it is NULL if memory ran
 * out, and otherwise lasts as long as the result. */
glslcc_result index_source(const glslcc_source *source, const glslcc_options *options, const char *const *fixed_macros,
                           Context **context);

/* input.c */
/* Gives back the answers of this depth and deeper, innermost first. */
void release_answers(Compilation *compilation, size_t depth);
Pipeline analyze_input(Compilation *compilation, const glslcc_source *sources, uint32_t count);
Text preprocess_input(Compilation *compilation, const glslcc_source *strings, uint32_t count);
/* From the texts that the compilation's parts have kept, each with its own options. */
Pipeline analyze_parts_again(Compilation *compilation, const Options *options);
Stage first_stage(const glslcc_source *sources, size_t count);
const char *add_dependency(Compilation *compilation, const char *path);

/* merge.c: links the compilation's parts into its pipeline. */
void link_parts(Compilation *compilation);
/* Before a unit reads any source, gives it locations that no other stage has. */
void reserve_locations(Context *context, Stage stage);

/* settings.c: each fills in its step's share of the context's options. An invalid one is a fatal error. */
void import_analysis_options(Context *context, const glslcc_options *options);
void import_link_options(Context *context, const glslcc_options *options);
void import_code_options(Context *context, const glslcc_options *options);
Stage import_stage(Context *context, const char *name);

/* report.c: gives the result the context's diagnostics, as structures and as a log. */
void export_diagnostics(Compilation *compilation);

/* reflection.c: the module must be swept, and still have its names. */
const glslcc_reflection *reflect_module(const Module *module);

/* query.c: the text and lists of 'glslang -q', for a pipeline that has been linked. */
void query_pipeline(const Pipeline *pipeline, unsigned flags, glslcc_result *result);

/* opengl_type.c: OpenGL's number for a type that is no array or struct; 0 if it has none. */
uint32_t opengl_type(const Type *type);

#endif
