/* glslang's C interface, served by glslcc. A function that returns an int gives 0 when it fails. */
#ifndef GLSLCC_INCLUDE_GLSLANG_C_INTERFACE_H
#define GLSLCC_INCLUDE_GLSLANG_C_INTERFACE_H

#include <stdlib.h>

#include "glslang_c_shader_types.h"
#include "glslcc.h"
#include "glslcc_limits.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glslang_shader_s glslang_shader_t;
typedef struct glslang_program_s glslang_program_t;
typedef struct glslang_mapper_s glslang_mapper_t;
typedef struct glslang_resolver_s glslang_resolver_t;

typedef struct glslang_version_s {
    int major, minor, patch;
    const char *flavor;
} glslang_version_t;

#define GLSLCC_C_ABILITY(cpp_field, c_field) bool c_field;
#define GLSLCC_C_LIMIT(name, cpp_field, c_field, value) int c_field;

#ifdef __GNUC__
#define GLSLCC_ANONYMOUS __extension__ /* C99 has no anonymous unions */
#else
#define GLSLCC_ANONYMOUS
#endif

typedef struct glslang_limits_s {
    GLSLCC_ABILITY_ROWS(GLSLCC_C_ABILITY)
} glslang_limits_t;

typedef struct glslang_resource_s {
    GLSLCC_LIMIT_ROWS_BUT_LAST(GLSLCC_C_LIMIT)
    GLSLCC_ANONYMOUS union {
        int max_dual_source_draw_buffers_ext;
        int maxDualSourceDrawBuffersEXT; /* its older name */
    };
    glslang_limits_t limits;
} glslang_resource_t;

/* An empty name tells of a failure, whose reason is then the data. */
typedef struct glsl_include_result_s {
    const char *header_name, *header_data;
    size_t header_length;
} glsl_include_result_t;

typedef glsl_include_result_t *(*glsl_include_local_func)(void *context, const char *name, const char *includer,
                                                          size_t depth);
typedef glsl_include_local_func glsl_include_system_func;
typedef int (*glsl_free_include_result_func)(void *context, glsl_include_result_t *result);

typedef struct glsl_include_callbacks_s {
    glsl_include_system_func include_system;
    glsl_include_local_func include_local;
    glsl_free_include_result_func free_include_result;
} glsl_include_callbacks_t;

typedef struct glslang_input_s {
    glslang_source_t language;
    glslang_stage_t stage;
    glslang_client_t client;
    glslang_target_client_version_t client_version;
    glslang_target_language_t target_language;
    glslang_target_language_version_t target_language_version;
    const char *code;
    int default_version;
    glslang_profile_t default_profile;
    int force_default_version_and_profile;
    int forward_compatible;
    glslang_messages_t messages;
    const glslang_resource_t *resource;
    glsl_include_callbacks_t callbacks;
    void *callbacks_ctx;
} glslang_input_t;

typedef struct glslang_spv_options_s {
    bool generate_debug_info, strip_debug_info;
    bool disable_optimizer, optimize_size, optimize_performance;
    bool disassemble, validate;
    bool emit_nonsemantic_shader_debug_info, emit_nonsemantic_shader_debug_source;
    bool compile_only, optimize_allow_expanded_id_bound;
    const char *compiler_signature, *command_line_arguments, *current_working_directory;
} glslang_spv_options_t;

GLSLCC_API void glslang_get_version(glslang_version_t *version);
GLSLCC_API int glslang_initialize_process(void);
GLSLCC_API void glslang_finalize_process(void);

GLSLCC_API glslang_shader_t *glslang_shader_create(const glslang_input_t *input);
GLSLCC_API void glslang_shader_delete(glslang_shader_t *shader);
GLSLCC_API void glslang_shader_set_preamble(glslang_shader_t *shader, const char *text);
GLSLCC_API void glslang_shader_set_source_entry_point(glslang_shader_t *shader, const char *name);
GLSLCC_API void glslang_shader_set_entry_point(glslang_shader_t *shader, const char *name);
GLSLCC_API void glslang_shader_set_invert_y(glslang_shader_t *shader, bool invert);
GLSLCC_API void glslang_shader_shift_binding(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base);
GLSLCC_API void glslang_shader_shift_binding_for_set(glslang_shader_t *shader, glslang_resource_type_t type,
                                                     unsigned base, unsigned set);
GLSLCC_API void glslang_shader_set_options(glslang_shader_t *shader, int options);
GLSLCC_API void glslang_shader_set_glsl_version(glslang_shader_t *shader, int version);
GLSLCC_API void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t *shader, unsigned set,
                                                                         unsigned binding);
GLSLCC_API void glslang_shader_set_default_uniform_block_name(glslang_shader_t *shader, const char *name);
GLSLCC_API void glslang_shader_set_resource_set_binding(glslang_shader_t *shader, const char *const *words,
                                                        unsigned count);
GLSLCC_API int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input);
GLSLCC_API int glslang_shader_parse(glslang_shader_t *shader, const glslang_input_t *input);
GLSLCC_API const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader);
GLSLCC_API void glslang_shader_set_preprocessed_code(glslang_shader_t *shader, const char *code);
GLSLCC_API const char *glslang_shader_get_info_log(glslang_shader_t *shader);
GLSLCC_API const char *glslang_shader_get_info_debug_log(glslang_shader_t *shader);

GLSLCC_API glslang_program_t *glslang_program_create(void);
GLSLCC_API void glslang_program_delete(glslang_program_t *program);
GLSLCC_API void glslang_program_add_shader(glslang_program_t *program, glslang_shader_t *shader);
GLSLCC_API int glslang_program_link(glslang_program_t *program, int messages);
GLSLCC_API void glslang_program_add_source_text(glslang_program_t *program, glslang_stage_t stage, const char *text,
                                                size_t length);
GLSLCC_API void glslang_program_set_source_file(glslang_program_t *program, glslang_stage_t stage, const char *path);
GLSLCC_API int glslang_program_map_io(glslang_program_t *program);
GLSLCC_API int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t *program, glslang_resolver_t *resolver,
                                                               glslang_mapper_t *mapper);
GLSLCC_API void glslang_program_SPIRV_generate(glslang_program_t *program, glslang_stage_t stage);
GLSLCC_API void glslang_program_SPIRV_generate_with_options(glslang_program_t *program, glslang_stage_t stage,
                                                            glslang_spv_options_t *wanted);
GLSLCC_API size_t glslang_program_SPIRV_get_size(glslang_program_t *program);
GLSLCC_API void glslang_program_SPIRV_get(glslang_program_t *program, unsigned *words);
GLSLCC_API unsigned *glslang_program_SPIRV_get_ptr(glslang_program_t *program);
GLSLCC_API const char *glslang_program_SPIRV_get_messages(glslang_program_t *program);
GLSLCC_API const char *glslang_program_get_info_log(glslang_program_t *program);
GLSLCC_API const char *glslang_program_get_info_debug_log(glslang_program_t *program);

GLSLCC_API glslang_mapper_t *glslang_glsl_mapper_create(void);
GLSLCC_API void glslang_glsl_mapper_delete(glslang_mapper_t *mapper);
GLSLCC_API glslang_resolver_t *glslang_glsl_resolver_create(glslang_program_t *program, glslang_stage_t stage);
GLSLCC_API void glslang_glsl_resolver_delete(glslang_resolver_t *resolver);

#ifdef __cplusplus
}
#endif

#endif
