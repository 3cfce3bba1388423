/* The stand-in for libglslang. The C++ classes are inline code over the C interface, which maps onto the library's
 * steps:
 *
 *     glslang_shader_parse            glslcc_analyze
 *     glslang_program_link, map_io    glslcc_link_units, again only if a setting has changed
 *     glslang_program_query           glslcc_query_pipeline
 *     glslang_program_SPIRV_generate  glslcc_generate
 */
#ifndef CLIENTS_GLSLANG_OBJECTS_H
#define CLIENTS_GLSLANG_OBJECTS_H

#include <glslang/Include/glslcc_additions.h>

#include "clients/dropin/dropin.h"

/* The memory of one shader or program. Nothing in it changes or goes before the whole does. */
typedef struct {
    struct Block *newest;
    char *shared; /* the block for small things, whose first `room` bytes are free */
    size_t room;
    bool is_exhausted;
} Pool;

typedef struct {
    glslcc_result pipeline;
    glslcc_options options; /* that it was linked with */
    size_t revision;        /* of its shaders at the time; 0 before the first link */
} Link;

typedef struct Inclusion Inclusion;

/* The includes of one parse. */
typedef struct {
    Pool *pool;
    const glslang_input_t *input;
    Inclusion *newest, *innermost;
} Includer;

struct glslang_shader_s {
    Pool pool;
    glslang_stage_t stage;
    glslcc_options options; /* as the setters leave them */
    glslcc_source *strings;
    size_t string_count;
    size_t references; /* the caller's, and those of its programs */
    size_t parse_count;
    const char *preamble, *path, *entry_point, *refusal;
    bool is_renamed_late; /* the entry point got its name after the parse */
    int version;
    glslcc_options settled; /* the options, with what the input of the parse adds */
    glslcc_result unit;
    const void *early_parse;        /* if glslang_shader_preprocess made the unit: what it depends on */
    const glslcc_options *deferred; /* how to make the preprocessed text */
    Inclusion *inclusions;          /* of the latest parse */
    Link alone;                     /* shared by the programs that have no other shader */
    const char *log, *preprocessed;
};

struct glslang_program_s {
    Pool pool;
    glslang_shader_t **shaders;
    size_t shader_count;
    int messages;
    bool is_linked;
    Link link;
    glslcc_result query;
    unsigned query_flags;
    const char *log, *module_log;
    unsigned *words;
    size_t word_count;
};

/* pool.c: these return NULL once memory has run out. Copies end in a zero byte. */
void *pool_copy(Pool *pool, const void *bytes, size_t size);
const char *pool_string(Pool *pool, const char *text);
const char *pool_format(Pool *pool, const char *format, ...) PRINTF_LIKE(2);
/* Returns a longer copy of the array, or the array itself if memory has run out. */
void *pool_append(Pool *pool, const void *items, size_t *count, const void *item, size_t size);
void pool_release(Pool *pool);
/* The log, or that memory has run out. Never NULL. */
const char *readable_log(const Pool *pool, const char *log);

/* include.c: callbacks for the library. `user` is an Includer. */
glslcc_included_file ask_for_include(void *user, const char *requested, const char *from, bool angled, size_t depth);
void close_include(void *user, const glslcc_included_file *file);
/* Repeats the answers of an earlier parse. `user` is its newest Inclusion. */
glslcc_included_file recall_include(void *user, const char *requested, const char *from, bool angled, size_t depth);

/* shader.c */
void retarget_to_spirv(glslang_shader_t *shader);

/* settings.c */
const char *stage_name(glslang_stage_t stage);
void apply_messages(glslcc_options *options, int messages);
void settle_options(glslang_shader_t *shader, const glslang_input_t *input);
glslcc_options current_options(const glslang_shader_t *shader);

#endif
