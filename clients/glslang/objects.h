/* glslang keeps a tree between its steps; glslcc keeps nothing. So a shader remembers its texts, its includes and its
 * options, and each step compiles afresh, unless the step before has already made what is asked for. */
#ifndef CLIENTS_GLSLANG_OBJECTS_H
#define CLIENTS_GLSLANG_OBJECTS_H

#include <glslang/Include/glslcc_additions.h>

#include "clients/dropin/dropin.h"

/* The memory of one shader or program. Nothing in it changes or goes before the whole does. */
typedef struct {
    struct Block *newest;
    bool is_exhausted;
} Pool;

typedef struct Inclusion {
    struct Inclusion *next;
    const char *requested;
    glslcc_included_file file;
} Inclusion;

typedef struct {
    glslcc_result result;
    glslcc_options options; /* that it was made with */
    unsigned revision;      /* of the texts that it was made from; 0 before there is a result */
} Build;

struct glslang_shader_s {
    Pool pool;
    glslang_stage_t stage;
    glslcc_options options; /* as the setters leave them */
    glslcc_source *strings;
    size_t string_count;
    unsigned revision;
    const char *preamble, *path, *entry_point, *refusal;
    bool is_parsed;
    int version;
    Inclusion *inclusions;
    glslcc_options settled; /* the options, with what the input of the parse adds */
    Build build;
    const char *log, *preprocessed;
};

struct glslang_program_s {
    Pool pool;
    glslang_shader_t **shaders;
    size_t shader_count;
    int messages;
    bool is_linked;
    Build build;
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

/* log.c */
const char *format_log(Pool *pool, const glslcc_result *result, bool with_errors);
const char *readable_log(const Pool *pool, const char *log);

/* settings.c */
const char *stage_name(glslang_stage_t stage);
void apply_messages(glslcc_options *options, int messages);
void settle_options(glslang_shader_t *shader, const glslang_input_t *input);
glslcc_options current_options(const glslang_shader_t *shader);

/* shader.c */
void copy_sources(const glslang_shader_t *shader, glslcc_source *sources);

/* includes.c: a compile that asks the input's callbacks, and one that gives the same answers again. */
glslcc_result compile_recording(glslang_shader_t *shader, const glslang_input_t *input, const glslcc_source *sources,
                                glslcc_options options);
glslcc_result compile_replaying(const glslang_program_t *program, const glslcc_source *sources, size_t count,
                                glslcc_options options);

#endif
